import { cpSync, mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { describe, expect, onTestFinished, test } from 'vitest';
import tech from '../../../src/jobs/scanners/tech.ts';
import { readSettings } from '../../../src/model/settings.ts';
import { file, type Handler, page, raw, routes, send, withHeaders } from '../../../testnet/handlers.ts';
import { shop } from '../../../testnet/samples/shop.ts';
import { useApi } from '../../support/api.ts';
import { CHROME, withChrome } from '../../support/chrome.ts';

const QUERY = `query ($name: String!) {
  domain(name: $name) { technologies { name version categories confidence evidence } }
}`;

const generator = (content: string) => page('Home', '', `<meta name="generator" content="${content}">`);

describe('tech', () => {
  const world = useApi();
  const read = async (name: string) => (await world.admin.post(QUERY, { name })).data.domain.technologies;
  const scan = (name: string, handler: Handler, more = {}) => {
    world.net.add({ name, handler, ...more });
    return world.scan(name, 'tech');
  };
  const changes = async (name: string) =>
    (await world.changes(name)).filter(({ kind }) => kind.startsWith('technology'));

  test('is null until it has looked, then lists technologies that searches find', async () => {
    world.net.add(shop);
    await world.scan(shop.name, 'probe');
    expect(await read(shop.name)).toBeNull();
    await world.scan(shop.name, 'tech');
    expect(await read(shop.name)).toContainEqual({
      name: 'WooCommerce',
      version: '9.8.5',
      categories: ['Ecommerce', 'WordPress plugins'],
      confidence: 100,
      evidence: expect.arrayContaining(['meta generator: WooCommerce 9.8.5']),
    });
    await scan('bare.test', page('Bare'));
    expect(await read('bare.test')).toEqual([]);

    const search = async (filter: string) =>
      (await world.admin.post(`{ domains(filter: ${filter}) { nodes { name } } }`)).data.domains.nodes;
    expect(await search('{ technology: ["woocommerce"] }')).toEqual([{ name: shop.name }]);
    expect(await search('{ not: { technology: ["WooCommerce"] } }')).toEqual([{ name: 'bare.test' }]);
  });

  test('reports upgrades, additions and removals', async () => {
    await scan('moving.test', withHeaders({ server: 'nginx' }, generator('WordPress 6.7')));
    await scan('moving.test', withHeaders({ server: 'Caddy' }, generator('WordPress 6.8')));
    expect(await changes('moving.test')).toEqual(
      expect.arrayContaining([
        { kind: 'technology-version', subject: 'WordPress', before: '6.7', after: '6.8' },
        { kind: 'technology-added', subject: 'Caddy', before: null, after: 'Caddy' },
        { kind: 'technology-removed', subject: 'Nginx', before: 'Nginx', after: null },
      ]),
    );
  });

  test.each([
    ['challenged', send(403, '<title>Just a moment...</title>', { 'cf-mitigated': 'challenge' }), 'BLOCKED'],
    [
      'cut-short',
      raw('HTTP/1.1 200 OK\r\ncontent-type: text/html\r\ncontent-length: 900\r\n\r\n<html><head>'),
      'OK',
    ],
    ['empty', send(200, ''), 'OK'],
  ])('keeps what it knew when the page is %s', async (label, handler, outcome) => {
    await scan(`${label}.test`, generator('WordPress 6.8'));
    const { step, facts } = await scan(`${label}.test`, handler);
    expect(step.outcome).toBe(outcome);
    expect(facts.tech_detect).toEqual(['MySQL', 'PHP', 'WordPress']);
    expect(await changes(`${label}.test`)).toEqual([]);
  });

  test('keeps a technology whose look-up fails, and drops it once the record has gone', async () => {
    const name = 'mail.test';
    const records = [{ name, type: 'MX', data: { preference: 1, exchange: 'aspmx.l.google.com' } }];
    expect((await scan(name, page('Home'), { records })).facts.tech_detect).toEqual(['Google Workspace']);
    world.net.dns.fault = (_, type) => (type === 'MX' ? 'servfail' : null);
    const { facts } = await scan(name, withHeaders({ server: 'nginx' }, page('Home')));
    expect(facts.tech_detect).toEqual(['Google Workspace', 'Nginx']);
    world.net.dns.fault = () => null;
    expect((await world.scan(name, 'tech')).facts.tech_detect).toEqual(['Nginx']);
  });

  test("uses an operator's folder, and is skipped while a file in it is corrupt", async () => {
    const folder = mkdtempSync(join(tmpdir(), 'bluefrog-rules-'));
    onTestFinished(() => rmSync(folder, { recursive: true }));
    const own = join(folder, 'technologies', 'own.json');
    const environment = { BLUEFROG_TECH_RULES_DIR: folder };
    const verify = () => tech.verify!(readSettings(environment));
    await expect(verify()).rejects.toThrow('categories.json are missing');
    mkdirSync(join(folder, 'technologies'));
    writeFileSync(join(folder, 'categories.json'), '{"1":{"name":"CMS"}}');
    writeFileSync(own, '{"Frogpress":');
    await expect(verify()).rejects.toThrow(own);

    const app = await world.openApp(environment);
    onTestFinished(() => app.close());
    world.net.add({ name: 'own.test', handler: generator('Frogpress') });
    expect((await world.scan('own.test', 'tech', app)).step).toMatchObject({
      outcome: 'SKIPPED',
      reasonCode: 'data-file',
      reason: expect.stringContaining(own),
    });
    writeFileSync(own, '{"Frogpress":{"cats":[1],"meta":{"generator":"Frogpress"}}}');
    expect((await world.scan('own.test', 'tech', app)).facts.tech_detect).toEqual(['Frogpress']);

    cpSync(new URL('../../../rules/wappalyzer', import.meta.url), folder, { recursive: true });
    rmSync(join(folder, 'technologies', 'w.json'));
    await expect(verify()).rejects.toThrow('w.json are missing');
  });
});

withChrome('tech-browser', () => {
  const world = useApi(CHROME);
  const name = 'app.test';
  const script = `window.jQuery = { fn: { jquery: '3.7.1' } };
    Object.defineProperty(window, 'Drupal', { get() { throw new Error('No'); } });
    document.cookie = '_ga_ABC=1';
    const root = document.getElementById('root');
    root.__reactContainer$x1 = {};
    root.innerHTML = '<p class="svelte-1x2y">Hello</p>';
    fetch('https://project.supabase.co/rest').catch(() => {});
    alert('Welcome');`;
  const site = routes({
    '/': page('App', '<div id="root"></div><div id="Laravel"></div><script src="/jquery.js"></script>'),
    '/jquery.js': file('text/javascript', script),
  });

  test(
    "adds what only a browser sees, and neither scanner erases the other's",
    { timeout: 240_000 },
    async () => {
      const records = [
        { name, type: 'MX' as const, data: { preference: 1, exchange: 'aspmx.l.google.com' } },
      ];
      world.net.add({ name, handler: site, records });
      expect((await world.scan(name, 'tech')).facts.tech_detect).toEqual(['Google Workspace', 'jQuery']);
      const all = [
        'Google Analytics',
        'Google Workspace',
        'jQuery',
        'PostgreSQL',
        'React',
        'Supabase',
        'Svelte',
      ];
      const { step, facts } = await world.scan(name, 'tech-browser');
      expect(step).toMatchObject({ outcome: 'OK' });
      expect(facts.tech_detect).toEqual(all);
      expect((await world.scan(name, 'tech')).facts.technologies).toContainEqual(
        expect.objectContaining({
          name: 'jQuery',
          version: '3.7.1',
          evidence: ['script: https://app.test/jquery.js', 'global jQuery.fn.jquery: 3.7.1'],
        }),
      );

      const handler: Handler = (request, response) =>
        (request.headers['sec-fetch-dest'] ? send(403, 'No browsers') : site)(request, response);
      world.net.add({ name, handler, records });
      expect(await world.scan(name, 'tech-browser')).toMatchObject({
        step: { outcome: 'BLOCKED', reasonCode: 'access-denied' },
        facts: { tech_detect: all },
      });
    },
  );
});
