export const LATENCY_MS = 50;
export const SITEMAP_PAGES = 20;
export const CONCURRENCY = 100;

export function siteNames(count: number): string[] {
  return Array.from({ length: count }, (_, index) => `joinery-${index}.test`);
}
