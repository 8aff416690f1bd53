import { describe, expect, onTestFinished, test } from 'vitest';
import { FIRST_ADMIN } from '../../../src/core/accounts.ts';
import { getRow } from '../../../src/datasources/store/rows.ts';
import { domains, domainVariations } from '../../../src/datasources/tables/discovery.ts';
import { hunterLinks, linksBucket } from '../../../src/datasources/tables/hunter.ts';
import { page, routes } from '../../../testnet/handlers.ts';
import { agency } from '../../../testnet/samples/agency.ts';
import { linkedOnly } from '../../../testnet/samples/linked-only.ts';
import { useApi } from '../../support/api.ts';
import { runJob } from '../../support/run-job.ts';

describe('Hunter', () => {
  const world = useApi({
    BLUEFROG_HUNTER: 'true',
    BLUEFROG_HUNTER_DAILY_BUDGET: '3',
    BLUEFROG_DISCOVERY_SUFFIXES: 'test',
  });
  const record = (domain: string) => getRow(world.app.store, domains, { domain });
  const held = async (names: string[]) =>
    (await Promise.all(names.map(record))).flatMap((row, index) => (row ? names[index] : []));
  const noted = async () =>
    (await world.app.store.scan(hunterLinks, { limit: 100 })).rows.map(({ domain }) => domain);
  const hunt = (app = world.app) => runJob(app, 'hunter');
  const open = async (settings = {}) => {
    const app = await world.openApp(settings);
    onTestFinished(() => app.close());
    return app;
  };
  const scanLinking = async (name: string, hosts: string[], app = world.app) => {
    const body = hosts.map((host) => `<a href="https://${host}/">A friend</a>`).join(' ');
    world.net.add({ name, handler: routes({ '/': page(name, `<h1>Welcome</h1>${body}`) }) });
    expect((await world.scan(name, 'site', app)).step.outcome).toBe('OK');
  };

  test('finds the site that only the sample agency links to, which then gets its statuses', async () => {
    world.net.add(agency, linkedOnly);
    await world.scan(agency.name, 'site');
    expect(await record(linkedOnly.name)).toBeNull();
    expect(await hunt()).toMatchObject({ kind: 'FEED', lagSeconds: 0, counts: { pages: 1, admitted: 1 } });
    expect(await record(linkedOnly.name)).toMatchObject({ source: 'hunter', status: 0, depth: 1 });
    expect((await world.app.core.discovery.backlog.first())!.names).toEqual([linkedOnly.name]);
    const { data } = await world.admin.post('{ domains { nodes { name } } }');
    expect(data.domains.nodes).toContainEqual({ name: linkedOnly.name });

    await scanLinking(linkedOnly.name, ['shop.second.test']);
    const visited = (await record(linkedOnly.name))!;
    const all = { HttpWWW: true, HttpNoWWW: true, HttpsWWW: true, HttpsNoWWW: true };
    expect([visited.status, JSON.parse(visited.variation_success_json!)]).toEqual([1, all]);
    const rows = await world.app.store.range(domainVariations, { domain: linkedOnly.name }, { limit: 9 });
    expect(Object.fromEntries(rows.map((row) => [row.variation, row.success]))).toEqual(all);
  });

  test('stops at its depth', async () => {
    await hunt();
    expect(await record('second.test')).toMatchObject({ depth: 2 });
    expect((await world.facts('second.test')).raw_subdomains).toEqual(['shop.second.test']);
    await scanLinking('second.test', ['third.test']);
    await hunt();
    expect(await record('third.test')).toBeNull();
  });

  test('keeps to the budget over a restart, and takes the rest on the next day', async () => {
    world.clock.advance({ hours: 24 });
    const names = ['a', 'b', 'c', 'd', 'e'].map((label) => `${label}.test`);
    await scanLinking('directory.test', ['second.test', 'refused.example', ...names]);
    expect((await hunt()).report).toEqual([expect.stringContaining('BLUEFROG_HUNTER_DAILY_BUDGET')]);
    const restarted = await open();
    await hunt(restarted);
    expect(await held(names)).toEqual(names.slice(0, 3));
    world.clock.advance({ hours: 24 });
    expect(await hunt(restarted)).toMatchObject({ report: [], lagSeconds: 0 });
    expect(await held(names)).toEqual(names);
  });

  test('takes a row that landed behind it', async () => {
    const at = world.clock.now() - 60_000;
    const key = { bucket: linksBucket(at), found_at: new Date(at), domain: 'directory.test' };
    await world.app.store.patch(hunterLinks, key, { hosts: ['late.test'] }, { version: 1 });
    world.clock.advance({ hours: 24 });
    await hunt();
    expect(await held(['late.test'])).toEqual(['late.test']);
  });

  test("waits out the intake's own cap", async () => {
    world.clock.advance({ hours: 24 });
    await scanLinking('capped.test', ['f.test', 'g.test']);
    const { report } = await hunt(await open({ BLUEFROG_DISCOVERY_DAILY_CAP: '1' }));
    expect(report).toEqual([expect.stringContaining('BLUEFROG_DISCOVERY_DAILY_CAP')]);
    expect(await held(['f.test', 'g.test'])).toEqual(['f.test']);
    await hunt();
    expect(await held(['f.test', 'g.test'])).toHaveLength(2);
  });

  test("notes nothing of a user's subdomain, nor while paused or off", async () => {
    const before = await noted();
    await scanLinking('staging.client.test', ['client.test', 'secret.test']);
    await world.app.core.jobs.pause(FIRST_ADMIN, 'hunter');
    world.clock.advance({ seconds: 6 });
    await scanLinking('paused.test', ['x.test']);
    await world.app.core.jobs.start(FIRST_ADMIN, 'hunter');
    const off = await open({ BLUEFROG_HUNTER: '' });
    await scanLinking('off.test', ['x.test'], off);
    expect(await noted()).toEqual(before);
    await expect(hunt(off)).rejects.toThrow('BLUEFROG_HUNTER=true');
  });
});
