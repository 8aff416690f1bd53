/** One thing on a site that points to the country it serves. */
export interface MarketSign {
  kind:
    'suffix' | 'language' | 'phone' | 'address' | 'registration' | 'currency' | 'place' | 'wording' | 'email';
  /** ISO 3166-1 alpha-2. */
  country: string;
  weight: number;
  /** What was seen. */
  detail: string;
}
