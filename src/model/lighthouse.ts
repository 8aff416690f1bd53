export const SUGGESTION_CATEGORIES = ['PERFORMANCE', 'ACCESSIBILITY', 'BEST_PRACTICES', 'SEO'] as const;

/** One Lighthouse audit that the page failed. */
export interface Suggestion {
  id: string;
  title: string;
  category: (typeof SUGGESTION_CATEGORIES)[number];
  summary: string | null;
  savingsMs: number | null;
  savingsBytes: number | null;
}

export interface RequestGroup {
  resourceType: string;
  requestCount: number;
  transferBytes: number;
}
