import { expect, onTestFinished, test } from 'vitest';
import { Testnet } from '../../testnet/testnet.ts';
import {
  ReadDomainDocument,
  ReadScanDocument,
  RequestScanDocument,
  TrackDomainsDocument,
} from '../generated/operations.ts';
import { ADMIN_TOKEN, Api } from '../support/api.ts';
import { startServer } from '../support/command.ts';
import { heldSite } from '../support/held-site.ts';
import { freshStore, onBothStores, SLOW } from '../support/stores.ts';
import { NO_BROWSER } from '../support/world.ts';

onBothStores('a server that ends in mid-scan', (kind) => {
  test('by SIGKILL loses no accepted scan', () => endBy('SIGKILL'));
  test('by SIGTERM loses no accepted scan', SLOW, () => endBy('SIGTERM'));

  async function endBy(signal: 'SIGKILL' | 'SIGTERM') {
    const net = await Testnet.start();
    onTestFinished(() => net.close());
    const settings = {
      ...net.environment,
      ...freshStore(kind),
      ...NO_BROWSER,
      BLUEFROG_ADMIN_TOKEN: ADMIN_TOKEN,
      // A clean stop hands its claims back, so it must not need them to run out.
      BLUEFROG_LEASE_SECONDS: signal === 'SIGKILL' ? '3' : '600',
      BLUEFROG_SHUTDOWN_SECONDS: '0',
      BLUEFROG_CONCURRENCY: '2',
    };
    const names = ['a.test', 'b.test', 'c.test', 'd.test', 'tracked.test'];
    const sites = names.map((name) => heldSite(net, name));

    const first = await startServer(settings);
    const ids = [];
    for (const domain of names.slice(0, -1)) {
      ids.push(
        (await new Api(first.url).run(RequestScanDocument, { domain, scanners: ['site', 'dns', 'tls'] }))
          .scanRequest.scan!.id,
      );
    }
    await new Api(first.url).run(TrackDomainsDocument, { input: { names: ['tracked.test'] } });
    await sites[0].asked;
    const statesAt = (api) =>
      Promise.all(ids.map(async (id) => (await api.run(ReadScanDocument, { id })).scan.state));
    await expect.poll(() => statesAt(new Api(first.url))).toEqual(['RUNNING', 'RUNNING', 'QUEUED', 'QUEUED']);
    first.child.kill(signal);
    expect((await first.ended).code).toBe(signal === 'SIGKILL' ? null : 0);

    for (const site of sites) site.release();
    const api = new Api((await startServer(settings)).url);
    for (const id of ids) {
      const { steps } = (await api.follow(id)).at(-1);
      expect(steps.map(({ outcome }) => outcome)).toEqual(steps.map(() => 'OK'));
    }
    for (const name of names) {
      await expect
        .poll(async () => (await api.run(ReadDomainDocument, { name })).domain!.site?.title)
        .toBe('Held');
    }
  }
});
