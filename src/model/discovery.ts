export const DISCOVERY_SOURCES = [
  'certstream',
  'ct-log',
  'new-domains',
  'hunter',
  'etl',
  'import',
  'business',
] as const;
export type DiscoverySource = (typeof DISCOVERY_SOURCES)[number];

/** A host as a source gave it: any case, with a wildcard, as a URL, or no name at all. */
export interface HostSighting {
  host: string;
  /** When the source saw it; default now. */
  seenAt?: Date;
  /** For ETL: `seenAt` is when another tool saw it in a certificate. */
  isCertified?: boolean;
  /** For Hunter: how many links away it is from a domain that came another way. */
  depth?: number;
}

/** What became of a batch of sightings. */
export interface Admission {
  /** The registrable names that were new. */
  admitted: string[];
  repeats: number;
  /** By position in the batch. `invalid` is no name; the others are the operator's rules. */
  refused: {
    index: number;
    reason: 'invalid' | 'suffix' | 'keyword' | 'erased' | 'daily-cap';
    message: string;
  }[];
}
