export const BUSINESS_SERVICES = ['OPENSTREETMAP', 'GOOGLE_PLACES'] as const;
export type BusinessService = (typeof BUSINESS_SERVICES)[number];

export const SEARCH_STATES = ['QUEUED', 'RUNNING', 'RETRYING', 'DONE', 'INCOMPLETE', 'FAILED'] as const;
export type SearchState = (typeof SEARCH_STATES)[number];

export const DEFAULT_MAX_REQUESTS = 100;

/** In degrees. One that crosses the 180th meridian has its west above its east. */
export interface Area {
  south: number;
  west: number;
  north: number;
  east: number;
}

export interface SearchRequest {
  service: BusinessService;
  words: string;
  place: string;
  area?: Area | null;
  everyHours?: number | null;
  maxRequests?: number | null;
}

export interface BusinessSearch {
  id: string;
  service: BusinessService;
  words: string;
  place: string;
  query: string;
  area: Area | null;
  everyHours: number | null;
  maxRequests: number;
  createdAt: Date;
  state: SearchState;
  foundPlace: string | null;
  requests: number;
  results: number;
  added: number;
  tilesLeft: number;
  startedAt: Date | null;
  finishedAt: Date | null;
  nextRunAt: Date | null;
  lastError: string | null;
  lastErrorAt: Date | null;
}

export function isArea({ south, west, north, east }: Area): boolean {
  return (
    -90 <= south &&
    south < north &&
    north <= 90 &&
    Math.max(Math.abs(west), Math.abs(east)) <= 180 &&
    west !== east
  );
}

/** The runs of letters and digits in a search's words. */
export function termsOf(words: string): string[] {
  return words.match(/[\p{L}\p{N}\p{M}]+/gu) ?? [];
}
