// Apart from the tasks, so that the server can work out their deadline without importing Puppeteer.

export const LOAD_SECONDS = 30;
/** How much longer than the watch a page may keep tags arriving. */
export const OVERTIME_SECONDS = 8;

/** Two loads and three watches: before the banner's answer, after it, and on the next page view. */
export function lookSeconds(watchSeconds: number): number {
  return 2 * LOAD_SECONDS + 3 * (watchSeconds + OVERTIME_SECONDS);
}
