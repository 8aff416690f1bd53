/** In order of precedence: where sources disagree about a listing, the earliest here is shown. */
export const BUSINESS_SOURCES = ['IMPORT', 'OPENSTREETMAP', 'GOOGLE_PLACES'] as const;
export type BusinessSource = (typeof BUSINESS_SOURCES)[number];

export const ATTRIBUTIONS: Record<BusinessSource, string | null> = {
  IMPORT: null,
  OPENSTREETMAP: '© OpenStreetMap contributors (ODbL)',
  GOOGLE_PLACES: 'Google Maps',
};

/** What one source says of a business. */
export interface Listing {
  name: string;
  address: string | null;
  website: string | null;
  phone: string | null;
  reviewsAverage: number | null;
  ratingCount: number | null;
  latitude: number | null;
  longitude: number | null;
  openingHours: string | null;
  categories: string[];
  /** The searches that found it, latest first. */
  queries: string[];
}

/** What all its sources say. */
export interface Business extends Listing {
  id: string;
  /** Its place in the order of arrival. */
  position: number;
  query: string | null;
  domainName: string | null;
  source: BusinessSource;
  sources: BusinessSource[];
  attribution: string | null;
  seenAt: Date;
  expiresAt: Date | null;
}

export interface BusinessFilter {
  words?: string | null;
  query?: string | null;
  hasWebsite?: boolean | null;
}
