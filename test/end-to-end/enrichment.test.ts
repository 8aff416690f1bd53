import { afterAll, beforeAll, expect, test } from 'vitest';
import { SAMPLE_NAMES, SAMPLE_SITES } from '../../testnet/samples/index.ts';
import { startStandIns } from '../../testnet/stand-ins.ts';
import { EnrichedDocument, FindDomainsDocument, TrackDomainsDocument } from '../generated/operations.ts';
import { Api, useApi } from '../support/api.ts';
import { onEachStore } from '../support/stores.ts';

const [SHOP] = SAMPLE_NAMES;

onEachStore('a tracked shop', (kind) => {
  const world = useApi({}, kind);
  let standIns, app, api;
  beforeAll(async () => {
    world.net.add(...SAMPLE_SITES);
    standIns = await startStandIns(world.net);
    app = await world.openApp(standIns.environment);
    api = new Api(await app.listen());
  });
  afterAll(() => app.close());

  const read = async () => (await api.run(EnrichedDocument, { name: SHOP })).domain;
  const outcomes = ({ checks }) =>
    Object.fromEntries(checks.map(({ scanner, outcome }) => [scanner, outcome]));

  test('is enriched by every light scanner with no request, and found by its technology', async () => {
    await api.run(TrackDomainsDocument, { input: { names: [SHOP], refreshHours: 1 } });
    await app.runner.runDue();
    const shop = await read();
    expect(outcomes(shop)).toMatchObject({
      whois: 'OK',
      geo: 'OK',
      tech: 'OK',
      classify: 'OK',
      recon: 'OK',
      emails: 'OK',
    });
    expect(shop).toMatchObject({
      registration: { isRegistered: true, registrar: expect.any(String) },
      hosting: { ipAddress: '127.0.0.1', countryCode: null },
      market: { countryCode: 'DE' },
      classification: { siteType: 'BUSINESS' },
      technologies: expect.arrayContaining([expect.objectContaining({ name: 'WooCommerce' })]),
    });
    expect(shop.recon.checks).toHaveLength(17);
    expect(shop.emailValidations).not.toEqual([]);

    const find = async (filter) => (await api.run(FindDomainsDocument, { filter })).domains.nodes;
    expect(await find({ technology: ['woocommerce'] })).toEqual([{ name: SHOP }]);
    expect(await find({ not: { technology: ['Shopify'] } })).toEqual([{ name: SHOP }]);
  });

  test('has each scanner wait for its own floor', async () => {
    const before = await read();
    world.clock.advance({ hours: 2 });
    await app.runner.runDue();
    const again = (await read()).checks.filter(
      ({ outcome, checkedAt }, index) => outcome === 'OK' && checkedAt !== before.checks[index].checkedAt,
    );
    expect(again.map(({ scanner }) => scanner).sort()).toEqual([
      'dns',
      'geo',
      'probe',
      'site',
      'tech',
      'tls',
    ]);
  });

  test('keeps what it had when the outside services go away', async () => {
    const before = await read();
    await standIns.close();
    world.clock.advance({ hours: 170 });
    await app.runner.runDue();
    const after = await read();
    expect(outcomes(after)).toMatchObject({ whois: 'FAILED', emails: 'FAILED', site: 'OK' });
    expect(after).toMatchObject({
      registration: before.registration,
      emailValidations: before.emailValidations,
    });
  });
});
