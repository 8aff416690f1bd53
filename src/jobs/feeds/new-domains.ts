import { HOUR_MS } from '../../model/clock.ts';
import type { Job } from '../background/job.ts';
import { ListReader } from './lists/list-reader.ts';
import { listSources } from './lists/sources.ts';

const newDomains: Job = {
  name: 'new-domains',
  kind: 'FEED',
  description: 'Reads daily lists of newly registered domains.',
  everyMs: HOUR_MS,
  off: ({ newDomains: { urls } }) =>
    urls.length > 0 ? null : 'Set BLUEFROG_NEW_DOMAINS_URLS to whoisds, or to the URLs of lists.',
  async run(run) {
    const readers = listSources(run.settings.newDomains).map((source) => new ListReader(run, source));
    const showLag = (): void => run.setLag(Math.max(...readers.map(({ lagMs }) => lagMs)));
    showLag();
    // One at a time, since each download is held in memory.
    for (const reader of readers) {
      await reader.catchUp();
      showLag();
    }
  },
};

export default newDomains;
