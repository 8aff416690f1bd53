export interface Place {
  city: string | null;
  region: string | null;
  regionName: string | null;
  postalCode: string | null;
  country: string | null;
  countryCode: string | null;
  continent: string | null;
  continentCode: string | null;
  timeZone: string | null;
  latitude: number | null;
  longitude: number | null;
}

export interface Network {
  asNumber: number | null;
  asName: string | null;
  isp: string | null;
  organization: string | null;
}

/** What the GeoIP files say of an address. A part is null when no file holds the address. */
export interface Whereabouts {
  address: string;
  place: Place | null;
  network: Network | null;
}
