import type * as LinkedHosts from '../../../analysis/page/linked-hosts.ts';
import { rowWrite, type RowWrite } from '../../../core/finding.ts';
import { backgroundJobs } from '../../../datasources/tables/background-jobs.ts';
import { domains } from '../../../datasources/tables/discovery.ts';
import { hunterLinks, LINKS_TTL_SECONDS, linksBucket } from '../../../datasources/tables/hunter.ts';
import { SECOND_MS } from '../../../model/clock.ts';
import { ScanFailure } from '../../../model/outcome.ts';
import { threadModule } from '../../analysis-pool.ts';
import type { Page } from '../../fetching/page-fetcher.ts';
import type { Visit } from '../../scanner.ts';
import type { Services } from '../../services.ts';

const LINKED_HOSTS = threadModule<typeof LinkedHosts>(import.meta.url, '../../../analysis/page/linked-hosts');
const PAUSE_CHECK_MS = 5 * SECOND_MS;

function pauseCheck({ store, clock }: Services): () => Promise<boolean> {
  let last = { at: -Infinity, isPaused: false };
  return async () => {
    if (clock.now() - last.at >= PAUSE_CHECK_MS) {
      const [row] = await store.getMany(backgroundJobs, [{ name: 'hunter' }], ['is_paused']);
      last = { at: clock.now(), isPaused: row?.is_paused ?? false };
    }
    return last.isPaused;
  };
}

async function hostsToFollow(visit: Visit, { url, headers, body, isParked }: Page): Promise<string[]> {
  const { settings, domain, store } = visit;
  // Only a user names a subdomain or page, so its links would tell others what that user watches.
  const isPrivate = domain.parent !== null || visit.page !== null;
  if (!settings.hunter.isOn || isPrivate || isParked || (await visit.once(pauseCheck)())) return [];
  const [record] = await store.getMany(domains, [{ domain: domain.name }], ['depth']);
  if ((record?.depth ?? 0) >= settings.hunter.maxDepth) return [];
  try {
    const hosts = await visit.analysis.run(visit.signal, LINKED_HOSTS, 'linkedHosts', { url, headers, body });
    return hosts.filter((host) => host !== domain.name);
  } catch (error) {
    // The site's own facts are worth more than its links.
    if (error instanceof ScanFailure) return [];
    throw error;
  }
}

/** The `rows` of a finding that leave a home page's links for Hunter. They are timed as they are written. */
export async function noteLinks(visit: Visit, page: Page): Promise<() => RowWrite[]> {
  const hosts = await hostsToFollow(visit, page);
  return () => {
    if (hosts.length === 0) return [];
    const now = visit.clock.now();
    const key = { bucket: linksBucket(now), found_at: new Date(now), domain: visit.domain.name };
    return [{ ...rowWrite(hunterLinks, key, { hosts }), ttlSeconds: LINKS_TTL_SECONDS }];
  };
}
