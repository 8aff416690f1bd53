import Database from 'better-sqlite3';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { FIRST_ADMIN } from '../../../src/core/accounts.ts';
import { sqliteFile } from '../../../src/datasources/sqlite/sqlite-store.ts';
import { getRow } from '../../../src/datasources/store/rows.ts';
import { domains } from '../../../src/datasources/tables/discovery.ts';
import { useApi } from '../../support/api.ts';
import { runJob } from '../../support/run-job.ts';

describe('the ETL job, on rows from plain SQL', () => {
  const world = useApi({ BLUEFROG_DISCOVERY_SKIP_KEYWORDS: 'casino' });
  const record = (domain: string) => getRow(world.app.store, domains, { domain });
  const sql = (text: string) => new Database(sqliteFile(world.app.settings.dataDir)).exec(text).close();
  const MAY = Date.UTC(2024, 4);

  test('admits hosts in any form, reports the rest, and erases nothing', async () => {
    await world.app.core.tracking.track(FIRST_ADMIN, { names: ['held.test', 'private.held.test'] });
    const before = await record('held.test');
    sql(`INSERT INTO certstream_domains (domain, first_seen) VALUES ('*.Mail.Shop.co.uk', ${MAY}),
        ('https://WWW.Bücher.test/', NULL), ('blog.held.test', 1714521600), ('', NULL), ('127.0.0.1', 0),
        ('no name', NULL), ('casino.test', NULL);
      INSERT INTO domains (domain, status, created_at, source, notes) VALUES ('seen.test', 3, ${MAY}, NULL, 'Hi'),
        ('a.b.seen.test', 0, NULL, NULL, NULL), ('theirs.test', 1, NULL, 'my-tool', NULL),
        ('casino-two.test', 0, NULL, 'my-tool', NULL);`);

    const { counts, report, lastError } = await runJob(world.app, 'etl');
    expect(lastError).toBeNull();
    expect(counts).toMatchObject({ admitted: 4, 'refused-invalid': 3, 'refused-keyword': 2 });
    expect(report).toContainEqual(expect.stringMatching(/^certstream_domains .*127\.0\.0\.1.*IP address/));
    const { data } = await world.admin.post('{ domains { nodes { name } } }');
    const admitted = ['seen.test', 'shop.co.uk', 'theirs.test', 'xn--bcher-kva.test'];
    expect(data.domains.nodes.map(({ name }) => name)).toEqual([
      'held.test',
      'private.held.test',
      ...admitted,
    ]);
    expect(await world.app.core.discovery.backlog.size()).toBe(4);
    expect(await record('shop.co.uk')).toMatchObject({
      source: 'etl',
      created_at: new Date(MAY),
      first_certstream_seen: new Date(MAY),
    });
    expect(await record('seen.test')).toMatchObject({ status: 3, notes: 'Hi', created_at: new Date(MAY) });
    expect(await record('theirs.test')).toMatchObject({ status: 1, source: 'my-tool' });
    expect(await record('held.test')).toEqual(before);
    expect((await world.facts('seen.test')).raw_subdomains).toEqual(['a.b.seen.test']);
    expect(await world.facts('held.test')).toMatchObject({ user_managed: true, subdomains: ['blog'] });
  });

  test('writes no row when repeated', async () => {
    const merges = vi.spyOn(world.app.store, 'mergeMany');
    onTestFinished(() => merges.mockRestore());
    expect((await runJob(world.app, 'etl')).counts.admitted).toBe(0);
    expect(merges.mock.calls.flatMap(([, rows]) => rows)).toEqual([]);
    expect(await world.app.core.discovery.backlog.size()).toBe(4);
  });

  test("tracking another tool's row keeps its values, and lets every member find it", async () => {
    sql(
      `INSERT INTO domains (domain, status, source) VALUES ('bare.test', 3, NULL), ('named.test', 1, 'my-tool')`,
    );
    await world.app.core.tracking.track(FIRST_ADMIN, { names: ['bare.test', 'named.test'] });
    expect(await record('bare.test')).toMatchObject({ status: 3, source: 'user' });
    expect(await record('named.test')).toMatchObject({ status: 1, source: 'my-tool' });
    const { data } = await (await world.admin.newMember()).post('{ domains { nodes { name } } }');
    expect(data.domains.nodes).toEqual(
      expect.arrayContaining([{ name: 'bare.test' }, { name: 'named.test' }]),
    );
  });

  test('goes on from where a failure stopped it', async () => {
    const rows = Array.from({ length: 1100 }, (_, n) => `('WWW.N${n}.test')`);
    sql(`INSERT INTO certstream_domains (domain) VALUES ${rows.join()}`);
    const { discovery } = world.app.core;
    const admit = discovery.admit.bind(discovery);
    const batches: number[] = [];
    vi.spyOn(discovery, 'admit').mockImplementation(async (source, sightings) => {
      if (sightings.length > 50 && batches.push(sightings.length) === 2) throw new Error('The store is away');
      return admit(source, sightings);
    });
    expect((await runJob(world.app, 'etl')).state).toBe('RETRYING');
    expect(await runJob(world.app, 'etl')).toMatchObject({ state: 'IDLE', counts: { admitted: 1100 } });
    expect(batches).toEqual([500, 500, 500, 107]);
  });
});
