import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { miscToolResults } from '../../src/datasources/tables/audits.ts';
import { useApi } from '../support/api.ts';
import { bluefrog } from '../support/command.ts';
import { onEachStore, scratchFolder } from '../support/stores.ts';

const ADD = `mutation ($results: [ToolResultInput!]!) { toolResultsAdd(results: $results) { toolResults { url } userErrors { code message field } } }`;
const LIST = `query ($filter: ToolResultFilter, $first: Int, $after: String) { toolResults(filter: $filter, first: $first, after: $after) {
  nodes { domain url tool scannedAt data numbers } pageInfo { hasNextPage endCursor } } }`;

const result = (more = {}) => ({
  url: 'https://www.shop.test/',
  tool: 'Axe',
  scannedAt: '2024-03-04T00:00:00.000Z',
  data: { n: 1 },
  ...more,
});
const add = async (api, ...results) => (await api.post(ADD, { results })).data.toolResultsAdd;

async function pagesOf(api, filter = {}, first = 50) {
  const pages = [];
  for (let after = null, more = true; more;) {
    const { nodes, pageInfo } = (await api.post(LIST, { filter, first, after })).data.toolResults;
    pages.push(nodes);
    [after, more] = [pageInfo.endCursor, pageInfo.hasNextPage];
  }
  return pages;
}
const list = async (...args) => (await pagesOf(...args)).flat();

onEachStore('tool results', (kind) => {
  const world = useApi({}, kind);

  test("are their user's own, to read, replace and delete", async () => {
    const [anna, ben] = [await world.admin.newMember(), await world.admin.newMember()];
    await add(anna, result({ data: { old: 1 } }));
    await add(ben, result({ data: { who: 'ben' } }));
    await add(anna, result({ data: { score: 0.5, ok: false, rules: [{ id: 1 }], none: null, zip: '01' } }));
    expect(await list(anna)).toEqual([
      result({
        domain: 'shop.test',
        data: { score: '0.5', ok: 'false', rules: '[{"id":1}]', zip: '01' },
        numbers: { score: 0.5 },
      }),
    ]);
    expect(await list(world.admin)).toEqual([]);
    const { errors } = await (await anna.withKey({ group: 'Acme' })).post(LIST);
    expect(errors[0].extensions.code).toBe('FORBIDDEN');

    const { toolResults } = world.app.core;
    await toolResults.deleteAllOf(anna.userId);
    expect(await list(anna)).toEqual([]);
    expect(await Array.fromAsync(toolResults.allOf(ben.userId))).toMatchObject([{ data: { who: 'ben' } }]);
    const left = await world.app.store.range(miscToolResults, { domain: 'shop.test' }, { limit: 9 });
    expect(left.map(({ owner }) => owner)).toEqual([ben.userId]);
  });

  test('come newest first, filtered and paged, however rare the matches', async () => {
    const api = await world.admin.newMember();
    const day = (n) => new Date(Date.UTC(2023, 11, n)).toISOString();
    const days = Array.from({ length: 120 }, (_, n) =>
      result({ url: 'days.test', scannedAt: day(n), data: { n } }),
    );
    await add(
      api,
      ...days,
      result({ url: 'other.test/a', tool: 'pa11y', scannedAt: day(0), data: { n: -1 } }),
    );
    const found = async (...args) => (await list(api, ...args)).map(({ numbers }) => numbers.n);
    expect(await found({ from: day(30), to: day(35) }, 2)).toEqual([34, 33, 32, 31, 30]);
    expect((await found({ to: day(1) }, 1)).sort()).toEqual([-1, 0]);
    expect((await pagesOf(api, { tool: 'PA11Y' })).map(({ length }) => length)).toEqual([0, 1]);
    expect(await found({ url: 'https://other.test/a', to: day(2) })).toEqual([-1]);
    expect(await found({ domain: 'www.days.test', to: day(2) })).toEqual([1, 0]);
  });
});

describe('tool results', () => {
  const world = useApi();

  test('that are bad are named, and the rest are stored', async () => {
    const api = await world.admin.newMember();
    const many = Object.fromEntries(Array.from({ length: 1001 }, (_, n) => [n, n]));
    const bad = [
      {},
      { url: 'ftp://a.test' },
      { tool: ' ' },
      { scannedAt: '2999-01-01T00:00:00Z' },
      { data: { a: 'x'.repeat(2 ** 18) } },
      { data: many },
      { data: { a: '\0' } },
    ];
    const { userErrors } = await add(api, result(), ...bad.map(result));
    expect(userErrors.map(({ code, field }) => `${code} ${field.slice(1)}`)).toEqual([
      'INVALID 1',
      'INVALID 2,url',
      'INVALID 3,tool',
      'INVALID 4,scannedAt',
      'LIMIT_EXCEEDED 5,data',
      'LIMIT_EXCEEDED 6,data',
      'INVALID 7,data',
    ]);
    expect(await list(api)).toHaveLength(1);
  });

  test('that are large end a page early', async () => {
    const api = await world.admin.newMember();
    const drafts = Array.from({ length: 40 }, (_, n) => ({
      url: `a.test/${n}`,
      tool: 't',
      data: { a: 'x'.repeat(250_000) },
    }));
    await world.app.core.toolResults.add(
      { id: api.userId, role: 'MEMBER', group: null, readOnly: false },
      drafts,
    );
    expect((await pagesOf(api)).map(({ length }) => length)).toEqual([34, 6]);
  });

  test('are imported from a file, with a line for each reject', async () => {
    const api = await world.admin.newMember();
    const path = join(scratchFolder(), 'report.csv');
    const good = Array.from({ length: 600 }, (_, n) => `a.test/${n};4.3.2024;1,5`);
    writeFileSync(
      path,
      ['Report', 'URL;Scan Date;Größe', ...good, good[0], 'b.test;01/02/2024;1', 'c.test;;1.234'].join(
        '\r\n',
      ),
      'latin1',
    );
    const { code, stdout, stderr } = await bluefrog(
      ['import', 'tool-results', path, '--tool', 'sizer', '--user', api.userId, '--json'],
      world.environment,
    );
    expect([code, JSON.parse(stdout)]).toEqual([1, { added: 600, replaced: 0, rejected: 3 }]);
    expect(stderr).toMatch(/Line 603: An earlier result.*\nLine 604: .*--dates.*\nLine 605: .*--decimal/);
    const stored = await list(api, {}, 550);
    expect(new Set(stored.map(({ url }) => url)).size).toBe(600);
    expect(stored[0]).toMatchObject({
      tool: 'sizer',
      scannedAt: '2024-03-04T00:00:00.000Z',
      data: { Größe: '1,5' },
      numbers: { Größe: 1.5 },
    });
  });
});
