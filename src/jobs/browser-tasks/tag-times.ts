// Apart from the tasks, so that the server can work out their deadline without importing Puppeteer.

export interface WatchOptions {
  letThrough: boolean;
  userAgent: string;
  loadSeconds: number;
  watchSeconds: number;
}

/** How much longer than the watch a page may keep tags arriving. */
export const OVERTIME_SECONDS = 8;
const SPARE_SECONDS = 30;

/** Two loads and three watches: before the banner's answer, after it, and on the next page view. */
export function lookSeconds({ loadSeconds, watchSeconds }: WatchOptions): number {
  return 2 * loadSeconds + 3 * (watchSeconds + OVERTIME_SECONDS) + SPARE_SECONDS;
}
