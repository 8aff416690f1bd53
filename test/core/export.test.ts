import { readdirSync, readFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { parse } from 'csv-parse/sync';
import fc from 'fast-check';
import { afterEach, beforeAll, describe, expect, test, vi } from 'vitest';
import { writeWhole } from '../../src/cli/write-whole.ts';
import { FIRST_ADMIN } from '../../src/core/accounts.ts';
import { EXPORT_COLUMNS } from '../../src/core/export/exports.ts';
import { domainsProcessed, factsKey } from '../../src/datasources/tables/domains-processed.ts';
import { systemClock, Versions } from '../../src/model/clock.ts';
import { csvLine } from '../../src/model/csv.ts';
import { splitName } from '../../src/model/domain-name.ts';
import { Refusal } from '../../src/model/errors.ts';
import { RevokeKeyDocument } from '../generated/operations.ts';
import { Api, useApi } from '../support/api.ts';
import { bluefrog } from '../support/command.ts';
import {
  createExport,
  discover,
  exported,
  exportedNames,
  linkTo,
  listing,
  mutate,
  scratchFile,
  smallPlanSettings,
} from '../support/lists.ts';

const world = useApi(smallPlanSettings());
const versions = new Versions(systemClock);
const MANY = Array.from({ length: 5200 }, (_, index) => `many-${index}.test`);
const SHOPS = { namePrefix: 'shop-' };
const CHECKED = new Date('2026-03-04T05:06:07Z');
const never = new AbortController().signal;

const store = (name: string, facts: object) =>
  world.app.store.patch(domainsProcessed, factsKey(splitName(name)), facts, { version: versions.next() });

beforeAll(async () => {
  await discover(world.app, 'shop-a.test', 'shop-b.test', 'shop-c.test', ...MANY);
  await store('shop-a.test', {
    ...{
      title: 'Bäckerei "Müller", Köln',
      phone: '+49221123456',
      emails: ['a@shop-a.test', 'b@shop-a.test'],
    },
    ...{ last_enriched: CHECKED, updated: CHECKED, is_parked: false, mobile_performance_score: 0 },
    open_ports: '22022',
  });
  await store('shop-b.test', { title: '=HYPERLINK("x")', phone: '0221123456', last_enriched: CHECKED });
  await world.app.core.listings.save('IMPORT', [
    listing('Café Süd', 'https://cafe.test/', '0221 99'),
    listing('Kiosk', null),
  ]);
});
afterEach(() => void vi.restoreAllMocks());

describe('files', () => {
  const columns = [
    'domain',
    'title',
    'phone',
    'emails',
    'has_email',
    'mobile_performance_score',
    'last_checked_at',
  ];

  test('CSV has the mark that Excel needs, and keeps accents and phone numbers', async () => {
    const response = await fetch(await linkTo(world.admin, { filter: SHOPS, columns }));
    expect(response.headers.get('content-disposition')).toBe('attachment; filename="domains.csv"');
    const [head, ...lines] = Buffer.from(await response.arrayBuffer())
      .toString()
      .split('\r\n');
    expect(head).toBe(`\ufeff${columns.join()}`);
    expect(lines.sort()).toEqual([
      '',
      `shop-a.test,"Bäckerei ""Müller"", Köln",'+49221123456,"a@shop-a.test; b@shop-a.test",Yes,0,2026-03-04T05:06:07.000Z`,
      `shop-b.test,"'=HYPERLINK(""x"")",'0221123456,,No,,`,
      'shop-c.test,,,,,,',
    ]);
  });

  test('JSON Lines has values as they are, and tells "none" from "not known"', async () => {
    const rows = await exported(world.admin, { filter: SHOPS, columns: ['domain', 'title', 'emails'] });
    expect(rows).toContainEqual({ domain: 'shop-b.test', title: '=HYPERLINK("x")', emails: [] });
    expect(rows).toContainEqual({ domain: 'shop-c.test', title: null, emails: null });
  });

  test('a partial look that saw none is "not known", as in searches', async () => {
    const looks = (isWhole: boolean) => ({
      ...{ last_enriched: CHECKED, contact_page_problem: isWhole ? null : 'TIMEOUT' },
      ...{ phone_numbers: ['+49221123456'], tech_found_at: CHECKED, tech_served_partial: !isWhole },
      ...{ tags_found_at: CHECKED, tag_verdicts: { tags: [], doubt: isWhole ? null : 'Blocked' } },
    });
    await Promise.all([store('many-5198.test', looks(true)), store('many-5199.test', looks(false))]);
    const columns = ['emails', 'has_email', 'has_phone', 'technologies', 'tag_vendors'];
    const cellsOf = async (namePrefix: string) =>
      Object.values((await exported(world.admin, { filter: { namePrefix }, columns }))[0]);
    expect(await cellsOf('many-5198')).toEqual([[], false, true, [], []]);
    expect(await cellsOf('many-5199')).toEqual([null, null, true, null, null]);
  });

  test('no cell starts a formula, whether commas, semicolons or tabs part them', () => {
    const text = fc.string({ unit: fc.constantFrom(...'a1=+-@;,\t\r\n" ＝'), maxLength: 8 });
    const property = fc.property(fc.array(text, { minLength: 2, maxLength: 4 }), (cells) => {
      const line = csvLine(cells);
      const read: string[] = parse(line, { record_delimiter: '\r\n' })[0]!;
      expect(read.map((cell) => cell.replaceAll("'", ''))).toEqual(cells);
      for (const cell of read) expect(cell).not.toMatch(/^\s*[=+\-@＝]/);
      for (const piece of line.split(/[;\t\r\n]/).slice(1)) expect(piece).not.toMatch(/^[ "]*[=+\-@＝]/);
    });
    fc.assert(property, { seed: 8, numRuns: 500 });
  });

  test('businesses have a filter of their own', async () => {
    const input = {
      kind: 'BUSINESSES',
      businessFilter: { hasWebsite: true },
      columns: ['name', 'domain', 'phone'],
    };
    expect(await exported(world.admin, input)).toEqual([
      { name: 'Café Süd', domain: 'cafe.test', phone: '0221 99' },
    ]);
  });

  test('every match comes once, up to a limit', async () => {
    expect(await exportedNames(world.admin, 'many-')).toEqual(MANY.toSorted());
    expect(await exported(world.admin, { limit: 1001 })).toHaveLength(1001);
    expect(await exported(world.admin, { filter: { firstSeenAt: { lte: CHECKED } } })).toEqual([]);
  });

  test.for([
    [
      { columns: ['domain', 'open_ports'] },
      'INVALID',
      /"open_ports" is not a column. The columns are domain,/,
    ],
    [{ columns: ['title', 'Title'] }, 'INVALID', /named twice/],
    [{ columns: [] }, 'INVALID', /Name a column/],
    [{ limit: 0 }, 'INVALID', /1 or more/],
    [{ kind: 'BUSINESSES', filter: SHOPS }, 'INVALID', /takes businessFilter/],
    [{ filter: { or: Array(501).fill({}) } }, 'LIMIT_EXCEEDED', /more than 500/],
  ] as const)('bad input %# gets no link', async ([input, code, message]) => {
    expect(await createExport(world.admin, input)).toMatchObject({
      link: null,
      userErrors: [{ code, message: expect.stringMatching(message) }],
    });
  });
});

describe('streaming', () => {
  test('rows are read two batches ahead of those taken, and a user runs three exports at once', async () => {
    const reads = vi.spyOn(world.app.core.domains, 'facts');
    const open = () => world.app.core.exports.stream(FIRST_ADMIN, { kind: 'DOMAINS', format: 'CSV' }, never);
    const streams = [open(), open(), open()];
    for (const stream of [...streams, streams[0]!]) await stream.next();
    await expect(open().next()).rejects.toThrow('3 of your exports are running');
    for (const stream of streams) await stream.return(null);
    expect(reads.mock.calls.flatMap(([names]) => names)).toHaveLength(3000);
    expect(await exportedNames(world.admin, 'shop-')).toHaveLength(3);
  });

  test('a download that fails midway breaks off, and its last line stops a parser', async () => {
    const { domains } = world.app.core;
    vi.spyOn(domains, 'facts')
      .mockResolvedValueOnce([])
      .mockRejectedValue(new Refusal('INVALID', 'The disk failed.'));
    const response = await fetch(await linkTo(world.admin, {}));
    let text = '';
    const read = async () => {
      for await (const piece of response.body!.pipeThrough(new TextDecoderStream())) text += piece;
    };
    await expect(read()).rejects.toThrow('terminated');
    expect(text).toMatch(/\r\n"INCOMPLETE EXPORT: The disk failed.\n$/);
    expect(() => parse(text)).toThrow('Quote Not Closed');
  });

  test('a file that fails midway leaves the older one alone', async () => {
    const path = scratchFile('leads.csv', 'older');
    async function* failing() {
      yield 'domain\r\n';
      throw new Error('The store went away');
    }
    await expect(writeWhole(failing(), path, never)).rejects.toThrow('The store went away');
    expect(readdirSync(dirname(path))).toEqual(['leads.csv']);
    expect(readFileSync(path, 'utf8')).toBe('older');
  });
});

describe('who gets what', () => {
  test("another user's subdomain, and that they brought a name, stay out; so do recon findings", async () => {
    const [owner, other] = await Promise.all([world.admin.newMember(), world.admin.newMember()]);
    await mutate(
      owner,
      'domainTrack',
      'DomainTrackInput',
      { names: ['own-app.client.test', 'own.test'] },
      '',
    );
    const input = { filter: { namePrefix: 'own' }, columns: ['domain', 'source'] };
    expect(await exported(owner, input)).toContainEqual({ domain: 'own-app.client.test', source: 'user' });
    expect(await exported(other, input)).toEqual([{ domain: 'own.test', source: null }]);
    const all = await exported(other, {
      filter: SHOPS,
      columns: EXPORT_COLUMNS.DOMAINS.map(({ name }) => name),
    });
    expect(JSON.stringify(all)).toContain('Bäckerei');
    expect(JSON.stringify(all)).not.toContain('22022');
  });

  test("a read-only key exports, and a group's key only its group", async () => {
    const agency = await world.admin.newMember();
    await mutate(agency, 'domainTrack', 'DomainTrackInput', { names: ['shop-a.test'], group: 'Acme' }, '');
    await mutate(agency, 'domainTrack', 'DomainTrackInput', { names: ['cafe.test'], group: 'Other' }, '');
    expect(await exportedNames(await agency.withKey({ readOnly: true }), 'shop-')).toHaveLength(3);
    const client = await agency.withKey({ group: 'Acme' });
    expect(await exported(client, { columns: ['domain'] })).toEqual([{ domain: 'shop-a.test' }]);
    expect(await exported(client, { kind: 'BUSINESSES' })).toEqual([]);
  });

  test('the plan limits rows, and a link is charged at each download', async () => {
    const member = await world.admin.newMember();
    await world.app.core.plans.set(FIRST_ADMIN, { userId: member.userId, plan: 'small' });
    expect((await createExport(member, { filter: { namePrefix: 'many-' } })).userErrors).toMatchObject([
      {
        code: 'LIMIT_EXCEEDED',
        message: expect.stringContaining('5 export rows left today, and 5200 domains match'),
      },
    ]);
    const url = await linkTo(member, { filter: SHOPS });
    expect(parse(await (await fetch(url)).text())).toHaveLength(4);
    expect((await fetch(url)).status).toBe(429);
    expect(await exported(member, { limit: 2 })).toHaveLength(2);
    expect((await createExport(member, { kind: 'BUSINESSES' })).userErrors).toMatchObject([
      { code: 'LIMIT_EXCEEDED' },
    ]);
  });

  test('a link ends when it is altered, its key or sign-in ends, its user is cleared, or its time is up', async () => {
    const member = await world.admin.newMember();
    const key = await member.withKey();
    const [revoked, cleared, expiring] = [
      await linkTo(key, {}),
      await linkTo(member, {}),
      await linkTo(world.admin, {}),
    ];
    const refusal = async (url: string) => (await (await fetch(url)).json()).errors[0].message;
    expect(await refusal(expiring.replace('/admin/', `/${member.userId}/`))).toMatch('damaged');
    await member.run(RevokeKeyDocument, { id: key.keyId });
    expect(await refusal(revoked)).toMatch('revoked');
    expect(await Array.fromAsync(world.app.core.exportLinks.allOf(member.userId))).toHaveLength(2);
    await world.app.core.exportLinks.deleteAllOf(member.userId);
    expect(await refusal(cleared)).toMatch('gone');
    const { exportLinks, keys, accounts } = world.app.core;
    const signedIn = { ...FIRST_ADMIN, id: member.userId, role: 'MEMBER' as const };
    const { url } = await exportLinks.create(signedIn, { kind: 'DOMAINS', format: 'CSV', limit: 1 });
    expect(parse(await (await fetch(url)).text())).toHaveLength(2);
    await accounts.revokeSignIns(signedIn);
    expect(await refusal(url)).toMatch('revoked');
    const { token } = await keys.create(signedIn, {
      name: 'Brief',
      expiresAt: new Date(world.clock.now() + 1_800_000),
    });
    const brief = await linkTo(new Api(member.url, token), {});
    world.clock.advance({ seconds: 1800 });
    expect(await refusal(brief)).toMatch('key or sign-in that made this link has expired');
    world.clock.advance({ hours: 2 });
    expect(await refusal(expiring)).toMatch('expired');
  });
});

test('the commands import suppressions, export without them, and refuse a misspelt filter', async () => {
  const { userId } = await world.admin.newMember();
  const run = (...args: string[]) => bluefrog([...args, '--user', userId], world.environment);
  const customers = scratchFile(
    'customers.csv',
    'Firm;Website\nA;https://www.shop-a.test/x\nB;*.shop-b.test\nC;c@shop-c.test\n',
  );
  const [imported, misspelt] = await Promise.all([
    run('import', 'suppressions', customers),
    run('export', 'domains', '--filter', '{"namePrefx":"shop-"}'),
  ]);
  expect(imported).toMatchObject({
    code: 1,
    stdout: '2 added, 0 known, 1 rejected.\n',
    stderr: expect.stringContaining('Line 4'),
  });
  expect(misspelt).toMatchObject({
    code: 1,
    stdout: '',
    stderr: expect.stringContaining('Did you mean "namePrefix"'),
  });
  const out = scratchFile('leads.jsonl', 'older');
  const { code } = await run(
    'export',
    'domains',
    '--filter',
    JSON.stringify(SHOPS),
    '--columns',
    'domain,tld',
    '--out',
    out,
  );
  expect([code, readFileSync(out, 'utf8')]).toEqual([0, '{"domain":"shop-c.test","tld":"test"}\n']);
});
