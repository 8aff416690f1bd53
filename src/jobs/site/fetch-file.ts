import { withDeadline } from '../../model/abort.ts';
import { ScanFailure } from '../../model/outcome.ts';
import { type Page, sharedFetcher } from '../fetching/page-fetcher.ts';
import { problemOf } from '../fetching/reach.ts';
import type { Visit } from '../scanner.ts';

/** Client errors that refuse us or put us off. Any other says that there is no such file. */
const REFUSALS = [401, 403, 407, 408, 425, 429, 451];

/** A reply, which may be cut short; null when there is no such file. Throws a ScanFailure when we cannot tell. */
export async function fetchStart(visit: Visit, url: string, maxBytes?: number): Promise<Page | null> {
  const journey = await visit.shared(sharedFetcher).follow(url, { signal: visit.signal, maxBytes });
  const { page } = journey;
  const problem = problemOf(journey);
  if (problem === null) return page;
  if (page && !page.challenge && page.status >= 400 && page.status < 500 && !REFUSALS.includes(page.status))
    return null;
  throw problem;
}

export function requireWhole(page: Page): Page {
  if (page.truncated) throw new ScanFailure(page.truncated.code, `${page.url}: ${page.truncated.message}`);
  return page;
}

/** As `fetchStart`, but a reply that is cut short is a failure. */
export async function fetchFile(visit: Visit, url: string, maxBytes?: number): Promise<Page | null> {
  const page = await fetchStart(visit, url, maxBytes);
  return page && requireWhole(page);
}

/** Runs a part of the scan whose failure, or whose passing `until`, must not fail the rest. */
export async function tolerate<T>(
  visit: Visit,
  until: number,
  part: (visit: Visit) => Promise<T>,
): Promise<T | ScanFailure> {
  const overdue = (): Error => new ScanFailure('timeout', 'The scan ran out of time before this was read.');
  try {
    return await withDeadline(visit.signal, Math.max(0, until - performance.now()), overdue, (signal) =>
      part({ ...visit, signal }),
    );
  } catch (error) {
    visit.signal.throwIfAborted();
    if (error instanceof ScanFailure) return error;
    throw error;
  }
}
