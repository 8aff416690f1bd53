import type * as Robots from '../../analysis/robots.ts';
import type { RobotsFile } from '../../analysis/robots.ts';
import { ScanFailure } from '../../model/outcome.ts';
import type { Page } from '../fetching/page-fetcher.ts';
import type { Visit } from '../scanner.ts';
import { fetchStart, requireWhole } from './fetch-file.ts';
import { threadModule } from '../analysis-pool.ts';

const ROBOTS = threadModule<typeof Robots>(import.meta.url, '../../analysis/robots');

// RFC 9309 lets a crawler stop at 500 KiB.
const MAX_BYTES = 512 * 1024;

/** What a site's robots.txt means for this scan. */
export interface RobotsPolicy {
  /** Null when we could not tell. */
  exists: boolean | null;
  file: RobotsFile | null;
  sitemaps: string[];
  /** What the site sent in place of the file, if it answered with something else. */
  standIn: Page | null;
  /** Why we may not fetch one of the URLs that were asked about; null when we may. */
  objection(url: string): ScanFailure | null;
}

const ABSENT: RobotsPolicy = {
  exists: false,
  file: null,
  sitemaps: [],
  standIn: null,
  objection: () => null,
};

/** By RFC 9309, a file that is refused to us forbids nothing, and one that is unreachable forbids everything. */
export function policyAfter({ code, message }: ScanFailure): RobotsPolicy {
  const isRefused = ['access-denied', 'redirect-loop', 'redirect-invalid'].includes(code);
  const objection = new ScanFailure(
    code,
    `robots.txt could not be read, so nothing more was asked for. ${message}`,
  );
  return { ...ABSENT, exists: null, objection: () => (isRefused ? null : objection) };
}

export async function fetchRobots(visit: Visit, origin: string, wanted: string[]): Promise<RobotsPolicy> {
  const url = `${origin}/robots.txt`;
  const page = await fetchStart(visit, url, MAX_BYTES);
  if (page === null) return ABSENT;
  // Half a line would be another rule.
  const isCapped = page.truncated?.code === 'too-large';
  const body = isCapped
    ? page.body.subarray(0, page.body.lastIndexOf(0x0a) + 1 || undefined)
    : requireWhole(page).body;
  const reading = await visit.analysis.run(visit.signal, ROBOTS, 'readRobots', url, body, wanted);
  if (reading === null) return { ...ABSENT, standIn: page };
  return {
    exists: true,
    file: { url, text: reading.text },
    sitemaps: reading.sitemaps,
    standIn: null,
    objection: (asked) =>
      reading.forbidden.includes(asked)
        ? new ScanFailure('access-denied', `robots.txt forbids ${asked}.`)
        : null,
  };
}
