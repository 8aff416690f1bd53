/** The figures that audits keep for charts, by the scanner that measures them. */
export const METRICS = {
  lighthouse: [
    'MOBILE_PERFORMANCE_SCORE',
    'MOBILE_ACCESSIBILITY_SCORE',
    'MOBILE_BEST_PRACTICES_SCORE',
    'MOBILE_SEO_SCORE',
    'MOBILE_LARGEST_CONTENTFUL_PAINT_MS',
    'MOBILE_TOTAL_BLOCKING_TIME_MS',
    'MOBILE_CUMULATIVE_LAYOUT_SHIFT',
    'DESKTOP_PERFORMANCE_SCORE',
    'DESKTOP_ACCESSIBILITY_SCORE',
    'DESKTOP_BEST_PRACTICES_SCORE',
    'DESKTOP_SEO_SCORE',
    'DESKTOP_LARGEST_CONTENTFUL_PAINT_MS',
    'DESKTOP_TOTAL_BLOCKING_TIME_MS',
    'DESKTOP_CUMULATIVE_LAYOUT_SHIFT',
  ],

  tags: ['TAG_COUNT', 'TAG_PROBLEM_COUNT'],

  carbon: ['CARBON_CO2_GRAMS', 'CARBON_TRANSFER_BYTES'],

  crawl: ['CRAWL_PAGE_COUNT', 'CRAWL_BROKEN_LINK_COUNT'],

  webpagetest: [
    'WPT_LOAD_TIME_MS',
    'WPT_TTFB_MS',
    'WPT_SPEED_INDEX_MS',
    'WPT_LARGEST_CONTENTFUL_PAINT_MS',
    'WPT_TRANSFER_BYTES',
  ],
} as const;

export type Metric = (typeof METRICS)[keyof typeof METRICS][number];

/** Null, or left out, for what an audit could not measure. */
export type Figures = Partial<Record<Metric, number | null>>;

export function scannerOf(metric: Metric): string {
  return (
    Object.entries(METRICS).find(([, names]) => (names as readonly Metric[]).includes(metric))?.[0] ?? ''
  );
}
