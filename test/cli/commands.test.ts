import { readdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { page, routes } from '../../testnet/handlers.ts';
import { taggedSite } from '../../testnet/tags/sites.ts';
import { gtag, inline } from '../../testnet/tags/snippets.ts';
import { TAG_VENDORS } from '../../testnet/tags/vendors.ts';
import { Testnet } from '../../testnet/testnet.ts';
import { ReadDomainDocument, ReadViewerDocument } from '../generated/operations.ts';
import { Api } from '../support/api.ts';
import { CHROME, withChrome } from '../support/chrome.ts';
import { bluefrog, startCommand, startServer } from '../support/command.ts';
import { heldSite } from '../support/held-site.ts';
import { SLOW, freshStore, scratchFolder } from '../support/stores.ts';
import { QUICK_WATCH } from '../support/tags.ts';
import { NO_BROWSER } from '../support/world.ts';

let net: Testnet;
beforeAll(async () => {
  net = await Testnet.start();
  net.add({
    name: 'cafe.test',
    handler: routes({ '/': page('Café &#27;[2J&#x9b;31m', '<a href="mailto:hi@cafe.test">Mail</a>') }),
  });
});
afterAll(() => net.close());

const fresh = () => ({ ...net.environment, ...freshStore(), ...NO_BROWSER });

test('scan prints a report, and with --json only JSON', async () => {
  const settings = fresh();
  const { code, stdout, stderr } = await bluefrog(['scan', 'https://www.cafe.test/menu'], settings);
  expect(code).toBe(0);
  expect(stderr).toContain('probe: OK');
  for (const line of [
    /Status +UP/,
    /Title +Café/,
    /Emails +hi@cafe.test/,
    /Issuer +Testnet/,
    /Crawl\n +Pages +1\n +Broken links +none/,
    /lighthouse +SKIPPED +.*CHROME_PATH/,
  ]) {
    expect(stdout).toMatch(line);
  }
  expect(stdout.replaceAll('\n', '')).not.toMatch(/\p{Cc}/u);

  const json = JSON.parse(
    (await bluefrog(['scan', 'cafe.test', '--json', '--scanners', 'dns'], settings)).stdout,
  );
  expect(json).toMatchObject({
    steps: [{ scanner: 'dns', outcome: 'OK' }],
    domain: { dns: { records: [{ type: 'A' }] } },
  });
});

withChrome('scan --page', () => {
  test("audits that page, and leaves the domain's results alone", SLOW, async () => {
    net.add(...TAG_VENDORS, taggedSite('shop.test', { '/': '', '/checkout': inline(gtag('G-TESTNET100')) }));
    const settings = { ...fresh(), ...CHROME, ...QUICK_WATCH };
    const scan = ['scan', '--page', 'shop.test/checkout'];
    const { stdout } = await bluefrog([...scan, '--scanners', 'tags,carbon'], settings);
    expect(stdout).toMatch(
      /^https:\/\/shop.test\/checkout\n[^]*Tags +ga4 G-TESTNET100: FIRING[^]*Rating +A\+/,
    );

    const again = await bluefrog([...scan, '--json'], { ...settings, ...NO_BROWSER });
    expect(again.stderr).toContain('Nothing could be learned about https://shop.test/checkout.');
    expect(JSON.parse(again.stdout)).toMatchObject({
      page: { carbon: { url: 'https://shop.test/checkout' } },
      domain: { carbon: null, tagHealth: null },
    });
  });
});

test('scan ends at Ctrl-C, with a non-zero exit', async () => {
  const site = heldSite(net, 'slow.test');
  const { child, ended } = startCommand(['scan', 'slow.test'], fresh());
  await site.asked;
  child.kill('SIGINT');
  expect(await ended).toMatchObject({
    code: 1,
    stdout: '',
    stderr: expect.stringContaining('The scan was cancelled.'),
  });
});

test('the first start prints a token, later ones do not, and commands can write while it runs', async () => {
  const settings = { ...fresh(), BLUEFROG_LOG_LEVEL: 'debug' };
  const first = await startServer(settings);
  expect(first.link).toBe(`${first.url}/#token=${first.token}`);
  expect(first.graphiqlLink).toBe(`${first.url}/graphiql#token=${first.token}`);
  expect((await new Api(first.url, first.token).run(ReadViewerDocument)).viewer.role).toBe('ADMIN');
  first.child.kill('SIGINT');
  const { code, stderr } = await first.ended;
  expect(code).toBe(0);
  expect(stderr).not.toContain(first.token);
  expect(
    stderr
      .trim()
      .split('\n')
      .map((line) => JSON.parse(line).msg),
  ).toContain('listening');

  const second = await startServer(settings);
  expect(second.token).toBeUndefined();
  const created = await bluefrog(
    ['keys', 'create', '--name', 'Reports', '--read-only', '--days', '30'],
    settings,
  );
  const api = new Api(second.url, created.stdout.trim());
  await bluefrog(['scan', 'cafe.test'], settings);
  expect((await api.run(ReadDomainDocument, { name: 'cafe.test' })).domain.site.emails).toEqual([
    'hi@cafe.test',
  ]);

  const keys = JSON.parse((await bluefrog(['keys', 'list', '--json'], settings)).stdout);
  expect(keys).toMatchObject([{ name: 'First start' }, { name: 'Reports', readOnly: true }]);
  expect((Date.parse(keys[1].expiresAt) - Date.parse(keys[1].createdAt)) / 86_400_000).toBeCloseTo(30);
  await bluefrog(['keys', 'revoke', keys[1].id], settings);
  expect((await api.post(ReadViewerDocument)).status).toBe(401);

  const clash = await bluefrog(['serve'], { ...settings, BLUEFROG_PORT: new URL(second.url).port });
  expect(clash).toMatchObject({ code: 1, stderr: expect.stringContaining('the port is in use') });
});

test('doctor and a dry run change nothing, and migrate sets up the store once', async () => {
  const settings = fresh();
  const doctor = await bluefrog(['doctor', '--json'], settings);
  expect(doctor.code).toBe(0);
  expect(JSON.parse(doctor.stdout).filter(({ level }) => level !== 'ok')).toMatchObject([
    { name: 'browser', level: 'warning' },
  ]);
  expect((await bluefrog(['migrate', '--dry-run'], settings)).stdout).toContain(
    'CREATE TABLE "domains_processed"',
  );
  expect(readdirSync(settings.BLUEFROG_DATA_DIR)).toEqual([]);

  const together = await Promise.all([1, 2, 3].map(() => bluefrog(['migrate'], settings)));
  expect(together.map(({ stdout }) => stdout.split(',')[0]).sort()).toEqual([
    'Set up the store',
    'The store is up to date',
    'The store is up to date',
  ]);
});

test('settings come from .env, as Windows saves it too, unless the environment has them', async () => {
  const folder = scratchFolder();
  writeFileSync(
    join(folder, '.env'),
    '\ufeffBLUEFROG_DATA_DIR=from-file\r\nBLUEFROG_STORE=cassandra\r\n',
    'utf16le',
  );
  expect((await bluefrog(['migrate'], { BLUEFROG_STORE: 'sqlite' }, folder)).code).toBe(0);
  expect(readdirSync(folder)).toContain('from-file');
});

test.for([
  [['scan', '192.168.1.1'], {}, 'is an IP address'],
  [['scan', 'cafe.test', '--scanners', 'dns,nope'], {}, '"nope" is not a scanner'],
  [['keys', 'create', '--user', 'nobody@cafe.test'], {}, 'There is no user'],
  [['serve'], { BLUEFROG_PROT: '1' }, 'BLUEFROG_PROT is not a setting'],
  [['serve'], { BLUEFROG_FLOOR_HOURS: 'nope:1' }, 'BLUEFROG_FLOOR_HOURS names nope'],
  [
    ['serve'],
    { BLUEFROG_STORE: 'cassandra', BLUEFROG_CASSANDRA_HOSTS: '127.0.0.1:1' },
    'Cannot connect to Cassandra at 127.0.0.1:1',
  ],
  [['doctor'], { BLUEFROG_DNS_SERVERS: '127.0.0.1:1' }, 'These need attention: resolver'],
])('%j with %j fails in one clear line', async ([args, settings, words]) => {
  const { code, stderr } = await bluefrog(args, { ...fresh(), ...settings });
  expect(code).toBe(1);
  expect(stderr.trim().split('\n')).toEqual([expect.stringContaining(words)]);
});
