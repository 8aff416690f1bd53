import Database from 'better-sqlite3';
import fc from 'fast-check';
import { expect, onTestFinished, test, vi } from 'vitest';
import { FIRST_ADMIN } from '../../../src/core/accounts.ts';
import { sqliteFile } from '../../../src/datasources/sqlite/sqlite-store.ts';
import { getRow } from '../../../src/datasources/store/rows.ts';
import { domainsProcessed } from '../../../src/datasources/tables/domains-processed.ts';
import { userDomainPrefs } from '../../../src/datasources/tables/profiles.ts';
import { page, routes } from '../../../testnet/handlers.ts';
import { useApi } from '../../support/api.ts';
import { runJob } from '../../support/run-job.ts';
import { onEachStore } from '../../support/stores.ts';

const [OLD, NEW] = [new Date('2024-01-01'), new Date('2025-01-01')];

onEachStore('dedupe', (kind) => {
  const world = useApi({}, kind);
  const dedupe = (isDryRun = false) => runJob(world.app, 'dedupe', isDryRun);
  const write = (table, key, values) =>
    world.app.store.patch(table, key, values, { version: (world.clock.now() - 1000) * 1000 });
  const put = (domain: string, tld: string, values = {}) => write(domainsProcessed, { domain, tld }, values);
  const dump = async (table = domainsProcessed) => (await world.app.store.scan(table, { limit: 1000 })).rows;
  const keys = async (table?) => (await dump(table)).map(({ domain, tld }) => `${domain}|${tld}`).sort();
  const search = async (filter: object, api = world.admin) => {
    const query = 'query ($filter: DomainFilter) { domains(filter: $filter) { nodes { name } } }';
    return (await api.post(query, { filter })).data.domains.nodes.map(({ name }) => name).sort();
  };
  let member;

  test('a dry run reports, and changes nothing', async () => {
    member = await world.admin.newMember();
    const wordPress = { name: 'WordPress', version: null, categories: [], confidence: 100, evidence: [] };
    await put('shop', 'co.uk', { last_enriched: NEW, title: 'New', subdomains: ['a'] });
    await put('shop.co', 'uk', { last_enriched: OLD, title: 'Old', description: 'Kept', subdomains: ['b'] });
    await put('WWW.Shop ', '.co.uk', { title: '', updated: OLD, site_status: 'UP', status: true });
    await put('bücher.test.', '', { tech_found_at: OLD, tech_served: [wordPress] });
    await put('App.Client', 'test', { updated: OLD, site_status: 'UP' });
    await put('co', 'uk', { title: 'Whose?' });
    const uid = member.userId;
    await write(userDomainPrefs, { domain: 'shop.co', tld: 'uk', uid }, { refresh_hours: 168 });
    await write(userDomainPrefs, { domain: 'Shop', tld: 'co.uk', uid }, { threshold_score_to_notify: 50 });
    await write(userDomainPrefs, { domain: 'app', tld: 'client.test', uid }, {});

    const before = [await dump(), await dump(userDomainPrefs)];
    const { counts, report } = await dedupe(true);
    expect(counts).toEqual({ rows: 9, merged: 2, moved: 5, 'left-alone': 1 });
    expect(report).toContainEqual(
      expect.stringContaining('would be merged into shop.co.uk. They differ in title.'),
    );
    expect(report).toContainEqual(expect.stringMatching(/left alone.*public suffix/));
    expect([await dump(), await dump(userDomainPrefs)]).toEqual(before);
    expect(await search({})).toEqual([]);
  });

  test('interrupted at every delete and every merge, it still ends with clean rows', async () => {
    const { store } = world.app;
    for (const method of ['delete', 'mergeMany'] as const) {
      const real = store[method].bind(store) as (...args: unknown[]) => Promise<void>;
      const failed = new Set<string>();
      const spy = vi.spyOn(store, method).mockImplementation(async (table, rows, ...rest) => {
        const id = JSON.stringify([table.name, Array.isArray(rows) ? rows.map(({ key }) => key) : rows]);
        const isRepaired = table === domainsProcessed || table === userDomainPrefs;
        if (!isRepaired || failed.has(id)) return real(table, rows, ...rest);
        failed.add(id);
        throw new Error('The store is away');
      });
      onTestFinished(() => spy.mockRestore());
    }
    let runs = 1;
    while ((await dedupe()).state === 'RETRYING') expect(++runs).toBeLessThan(20);
    expect(runs).toBeGreaterThan(10);
    expect(await keys()).toEqual(['app.client|test', 'co|uk', 'shop|co.uk', 'xn--bcher-kva|test']);
    expect(await keys(userDomainPrefs)).toEqual(['app.client|test', 'shop|co.uk']);
    expect(await world.facts('shop.co.uk')).toMatchObject({
      ...{ title: 'New', description: 'Kept', last_enriched: NEW, status: true, subdomains: ['a', 'b'] },
      ...{ user_managed: true, refresh_hours: 168 },
    });
    const prefs = await getRow(store, userDomainPrefs, { domain: 'shop', tld: 'co.uk', uid: member.userId });
    expect(prefs).toMatchObject({ refresh_hours: 168, threshold_score_to_notify: 50 });
  });

  test("merged domains can be found and searched, and a subdomain stays its user's", async () => {
    const { data } = await member.post('{ domain(name: "Bücher.test") { name } }');
    expect(data.domain).toEqual({ name: 'xn--bcher-kva.test' });
    expect((await world.facts('bücher.test')).tech_detect).toEqual(['WordPress']);
    expect(await search({ status: ['UP'] })).toEqual(['shop.co.uk']);
    expect(await search({ not: { status: ['UP'] } })).toEqual([]);
    expect(await search({ status: ['UP'] }, member)).toEqual(['app.client.test', 'shop.co.uk']);
    const viewer = { ...FIRST_ADMIN, id: member.userId };
    expect(await world.app.core.tracking.getMany(viewer, ['shop.co.uk'])).toMatchObject([
      { refreshHours: 168 },
    ]);
  });

  test('waits for a running scan, whose facts then stand', async () => {
    const [asked, answer] = [Promise.withResolvers<void>(), Promise.withResolvers<void>()];
    const site = routes({ '/': page('Live') });
    const handler = (request, response) => {
      asked.resolve();
      void answer.promise.then(() => site(request, response));
    };
    world.net.add({ name: 'live.test', handler });
    await put('Live', 'test', { updated: OLD, site_status: 'DOWN', redirects_to: 'gone.test', city: 'Lyon' });
    const scan = world.scan('live.test', 'probe');
    await asked.promise;
    const fence = vi.spyOn(world.app.runner.queue, 'fence');
    const repair = dedupe();
    await vi.waitUntil(() => fence.mock.settledResults.some(({ type }) => type === 'fulfilled'), 60_000);
    answer.resolve();
    await Promise.all([scan, repair]);
    expect(await world.facts('live.test')).toMatchObject({
      site_status: 'UP',
      redirects_to: null,
      city: 'Lyon',
    });
    expect(await search({ status: ['UP'] })).toContain('live.test');
  });

  test('loses no value, and a second run changes nothing', async () => {
    const text = fc.constantFrom(null, '', 'A', 'B', 'C');
    const row = fc.record({
      last_enriched: fc.constantFrom(null, OLD, NEW),
      title: text,
      registrar: text,
      h1_count: fc.constantFrom(null, 0, 1),
      subdomains: fc.subarray(['a', 'b', 'c']),
    });
    const spellings = fc.subarray(['#|co.uk', '#|.co.uk', '#.co|uk', 'www.#|co.uk', ' #|CO.UK.'], {
      minLength: 1,
    });
    const group = spellings.chain((all) => fc.tuple(...all.map((key) => fc.tuple(fc.constant(key), row))));
    const groups = fc.sample(group, { seed: 6, numRuns: kind === 'sqlite' ? 25 : 8 });
    await Promise.all(
      groups.flatMap((rows, n) =>
        rows.map(([key, values]) =>
          put(...(key.replace('#', `p${n}`).split('|') as [string, string]), values),
        ),
      ),
    );
    expect((await dedupe()).counts['left-alone']).toBe(1);

    for (const [n, rows] of groups.entries()) {
      const given = rows.map(([, values]) => values);
      const merged = await world.facts(`p${n}.co.uk`);
      const newest = Math.max(...given.map((values) => Number(values.last_enriched)));
      expect(Number(merged.last_enriched)).toBe(newest);
      expect(merged.subdomains).toEqual([...new Set(given.flatMap((values) => values.subdomains))].sort());
      for (const column of ['title', 'registrar', 'h1_count'] as const) {
        const good = given.filter((values) => values[column] !== null && values[column] !== '');
        const latest = good.filter(
          (values) => column !== 'registrar' && Number(values.last_enriched) === newest,
        );
        const allowed = (latest.length > 0 ? latest : good).map((values) => values[column]);
        expect(allowed.length > 0 ? allowed : [null, '']).toContain(merged[column]);
      }
    }
    const after = await dump();
    expect(after.filter(({ domain }) => /p\d/.test(domain))).toHaveLength(groups.length);
    expect((await dedupe()).counts).toEqual({ rows: after.length + 2, 'left-alone': 1 });
    expect(await dump()).toEqual(after);
  });

  test.runIf(kind === 'sqlite')('leaves a row with an unreadable cell alone, and goes on', async () => {
    const db = new Database(sqliteFile(world.app.settings.dataDir));
    db.exec(`INSERT INTO domains_processed (domain, tld, emails)
      VALUES ('A', 'test', 'a@a.test'), ('B', 'test', '{"a":1}'), ('C', 'test', '["c@c.test"]')`);
    expect((await dedupe()).counts).toMatchObject({ moved: 1, 'left-alone': 3 });
    const left = db.prepare('SELECT domain FROM domains_processed WHERE _live = 1 AND length(domain) = 1');
    expect(left.pluck().all().sort()).toEqual(['A', 'B', 'c']);
    db.close();
  });
});
