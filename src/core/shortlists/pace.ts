import type { ScannerInfo } from '../../model/scan.ts';

// The browser takes one domain at a time. A second one ready keeps it busy.
const BROWSER_WINDOW = 2;
// Assumptions for a first estimate. A running shortlist goes by its own pace instead.
const LIGHT_SECONDS = 5;
const BROWSER_SECONDS = 20;
const SLOW_SECONDS: Record<string, number> = {
  lighthouse: 60,
  tags: 45,
  crawl: 60,
  recon: 30,
  webpagetest: 120,
};

export function usesBrowser(scanners: readonly ScannerInfo[]): boolean {
  return scanners.some(({ lane }) => lane === 'browser');
}

/** How many domains are in the queue at once, and so the most that its user's single requests wait behind. */
export function windowOf(scanners: readonly ScannerInfo[], concurrency: number): number {
  return usesBrowser(scanners) ? BROWSER_WINDOW : Math.ceil(concurrency / 2);
}

/** Light scanners run together, and the browser's take turns. */
export function estimateSeconds(
  scanners: readonly ScannerInfo[],
  domains: number,
  concurrency: number,
): number {
  let [light, browser] = [0, 0];
  for (const { name, lane } of scanners) {
    if (lane === 'light') light = Math.max(light, SLOW_SECONDS[name] ?? LIGHT_SECONDS);
    else browser += SLOW_SECONDS[name] ?? BROWSER_SECONDS;
  }
  return Math.max(Math.ceil(domains / windowOf(scanners, concurrency)) * light, domains * browser);
}
