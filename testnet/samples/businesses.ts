/** A business on the testnet's map, which each service shows in its own way. */
export interface MappedBusiness {
  name: string;
  kind: string;
  street?: string;
  website?: string;
  isClosed?: boolean;
  latitude: number;
  longitude: number;
}

export const TOWN = { name: 'Frogmouth', south: 50, west: -4.2, north: 50.1, east: -4 };

// prettier-ignore
export const SAMPLE_BUSINESSES: MappedBusiness[] = [
  { name: 'Bistrot des Glycines', kind: 'restaurant', street: '4 Quay Street', website: 'https://www.bistrot-des-glycines.test/?utm_source=maps', latitude: 50.051, longitude: -4.11 },
  { name: 'The Lily Pad', kind: 'restaurant', street: '17 Pond Lane', website: 'https://www.facebook.com/lilypadfrogmouth', latitude: 50.062, longitude: -4.09 },
  { name: 'Harbour Fish Bar', kind: 'restaurant', street: '1 The Slip', latitude: 50.033, longitude: -4.13 },
  { name: 'Rösterei Morgentau', kind: 'cafe', street: '22 Market Row', website: 'https://roesterei-morgentau.test/', latitude: 50.055, longitude: -4.12 },
];
