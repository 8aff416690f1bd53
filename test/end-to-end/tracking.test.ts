import { expect, test } from 'vitest';
import { page, routes, send } from '../../testnet/handlers.ts';
import { ReadDomainDocument, TrackDomainsDocument } from '../generated/operations.ts';
import { useApi } from '../support/api.ts';
import { onBothStores } from '../support/stores.ts';

onBothStores('a tracked site', (kind) => {
  const world = useApi({}, kind);
  const name = 'bakery.test';
  const serve = (home) => world.net.add({ name, handler: routes({ '/': home }) });
  const read = async () =>
    (await world.admin.run(ReadDomainDocument, { name: 'https://WWW.Bakery.test/menu' })).domain!;
  const checkOf = async (scanner) => (await read()).checks.find((check) => check.scanner === scanner)!;

  test('is not known until it is scanned, which tracking sets off by itself', async () => {
    serve(
      page(
        'Bakery',
        '<a href="mailto:hello@bakery.test">Mail</a>',
        '<meta name="description" content="Bread">',
      ),
    );
    await world.admin.run(TrackDomainsDocument, { input: { names: ['www.bakery.test'], refreshHours: 6 } });
    expect(await read()).toMatchObject({
      availability: null,
      dns: null,
      certificate: null,
      site: null,
      userManaged: true,
    });
    expect(await checkOf('site')).toMatchObject({ outcome: null, succeededAt: null });

    world.clock.advance({ seconds: 5 });
    world.app.runner.start();
    await expect
      .poll(async () => (await read()).checks.every((check) => check.outcome || !check.nextDueAt))
      .toBe(true);
    expect(await read()).toMatchObject({
      name,
      tracking: { refreshHours: 6 },
      availability: { status: 'UP', finalUrl: 'https://bakery.test/' },
      dns: { records: [{ type: 'A', value: '127.0.0.1' }] },
      certificate: { issuer: 'Testnet Issuing CA', problems: [] },
      site: { title: 'Bakery', description: 'Bread', emails: ['hello@bakery.test'], sitemapPageCount: 0 },
      lighthouse: null,
    });
    expect(await checkOf('lighthouse')).toMatchObject({ outcome: 'SKIPPED', reasonCode: 'browser-missing' });
  });

  test('is left alone until refresh_hours has passed, then rescanned by cron, and what has gone is cleared', async () => {
    await world.app.runner.runDue();
    const first = await checkOf('site');
    const hoursAhead = (Date.parse(first.nextDueAt!) - Date.parse(first.checkedAt!)) / 3_600_000;
    expect(hoursAhead).toBeGreaterThan(5.6);
    expect(hoursAhead).toBeLessThanOrEqual(6);

    serve(page('New bakery'));
    world.clock.advance({ hours: 5 });
    await world.app.runner.runDue();
    expect(await checkOf('site')).toEqual(first);

    world.clock.advance({ hours: 1, seconds: 5 });
    await expect
      .poll(async () => (await read()).site)
      .toMatchObject({ title: 'New bakery', description: null, emails: [] });
    expect(await world.changes(name)).toContainEqual({
      kind: 'title',
      subject: null,
      before: 'Bakery',
      after: 'New bakery',
    });
  });

  test('keeps its last good values when it goes down, and is retried sooner than its interval', async () => {
    await world.app.runner.runDue();
    const good = await checkOf('site');
    serve(send(500, 'Oops'));
    world.clock.advance({ hours: 6, seconds: 5 });
    await world.app.runner.runDue();
    expect(await read()).toMatchObject({ availability: { status: 'DOWN' }, site: { title: 'New bakery' } });
    expect(await checkOf('site')).toMatchObject({
      outcome: 'FAILED',
      reasonCode: 'site-down',
      succeededAt: good.succeededAt,
    });

    serve(page('Back again'));
    world.clock.advance({ seconds: 7 * 60 });
    await world.app.runner.runDue();
    expect(await read()).toMatchObject({ availability: { status: 'UP' }, site: { title: 'Back again' } });
  });
});
