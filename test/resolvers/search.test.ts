import fc from 'fast-check';
import { beforeAll, expect, test } from 'vitest';
import { EVERYONE } from '../../src/core/intake.ts';
import { SEARCH_BUDGET_ROWS } from '../../src/datasources/cassandra/search.ts';
import { domainSearch } from '../../src/datasources/tables/results.ts';
import { token } from '../../src/model/search.ts';
import { FindDomainsDocument } from '../generated/operations.ts';
import { useApi } from '../support/api.ts';
import { onEachStore } from '../support/stores.ts';

const TLDS = ['de', 'com', 'co.uk'];
const STATUSES = ['UP', 'DOWN', 'BLOCKED'];
const TECHNOLOGIES = ['WordPress', 'Word', 'Vue.js', '100% "quoted" \\ \' OR 1=1'];

const site = fc.record({
  tld: fc.constantFrom(...TLDS),
  status: fc.option(fc.constantFrom(...STATUSES)),
  technologies: fc.option(fc.subarray(TECHNOLOGIES), { freq: 3 }),
  score: fc.option(fc.constantFrom(0, 20, 49, 50, 100), { freq: 3 }),
});
const CORPUS = fc
  .sample(site, { seed: 1, numRuns: 80 })
  .map((values, index) => ({ ...values, name: `s${index}.${values.tld}` }));

const bound = fc.option(fc.constantFrom(0, 49, 50, 100));
const { filter: anyFilter } = fc.letrec((tie) => {
  const leaves = {
    tld: fc.subarray(TLDS),
    status: fc.subarray(STATUSES),
    technology: fc.subarray(TECHNOLOGIES.map((name) => name.toUpperCase())),
    mobilePerformanceScore: fc.record({ gte: bound, lte: bound }),
  };
  const oneOf = (fields) =>
    fc.oneof(...Object.entries(fields).map(([name, value]) => fc.record({ [name]: value })));
  const several = fc.array(tie('filter'), { maxLength: 3 });
  return {
    filter: fc.oneof(
      { maxDepth: 3 },
      oneOf(leaves),
      oneOf({ and: several, or: several, not: tie('filter') }),
    ),
  };
});

/** Kleene's logic as arithmetic: 0 is false, 0.5 not known, 1 true. */
function truth(
  filter,
  { tld, status, technologies, score },
  again = (part) => truth(part, { tld, status, technologies, score }),
) {
  if (filter.and) return Math.min(1, ...filter.and.map((part) => again(part)));
  if (filter.or) return Math.max(0, ...filter.or.map((part) => again(part)));
  if (filter.not) return 1 - again(filter.not);
  if (filter.tld) return Number(filter.tld.includes(tld));
  if (filter.status) return status === null ? 0.5 : Number(filter.status.includes(status));
  if (filter.technology)
    return technologies === null
      ? 0.5
      : Number(technologies.some((name) => filter.technology.includes(name.toUpperCase())));
  const { gte, lte } = filter.mobilePerformanceScore;
  return score === null ? 0.5 : Number(score >= (gte ?? 0) && score <= (lte ?? 100));
}

function sorted(sites, { field, descending }) {
  const byName = sites.toSorted((a, b) => (a.name < b.name ? -1 : 1));
  if (field === 'NAME') return descending ? byName.reverse() : byName;
  const key = ({ score }) => (score === null ? 1000 : descending ? -score : score);
  return byName.sort((a, b) => key(a) - key(b));
}

onEachStore('domains(filter)', (kind) => {
  const world = useApi({}, kind);
  const tokens = (name, values) =>
    values === null ? [] : [token('known', name), ...values.map((value) => token(name, value))];
  const project = ({ name, tld, status = null, technologies = null, score = null }) => {
    const values = {
      tld,
      audience: [EVERYONE],
      probe_tokens: tokens('status', status && [status]),
      tech_tokens: tokens('tech', technologies),
    };
    return world.app.store.patch(
      domainSearch,
      { name },
      { ...values, mobile_performance_score: score },
      { version: 10 },
    );
  };
  beforeAll(() => Promise.all(CORPUS.map(project)));

  async function walk(variables) {
    const names = [];
    for (let after = null; ;) {
      const { domains, domainCount } = await world.admin.run(FindDomainsDocument, { ...variables, after });
      names.push(...domains.nodes.map(({ name }) => name));
      if (!domains.pageInfo.hasNextPage) return { names, count: domainCount };
      after = domains.pageInfo.endCursor;
    }
  }

  test('agrees with a plain reference on members, order and count, page by page', async () => {
    const order = fc.option(
      fc.record({ field: fc.constantFrom('NAME', 'MOBILE_PERFORMANCE_SCORE'), descending: fc.boolean() }),
      { freq: 3 },
    );
    const agrees = async (filter, orderBy) => {
      const matches = CORPUS.filter((candidate) => truth(filter, candidate) === 1);
      const { names, count } = await walk({ filter, orderBy, first: 17 });
      expect(orderBy ? names : names.sort()).toEqual(
        sorted(matches, orderBy ?? { field: 'NAME' }).map(({ name }) => name),
      );
      expect(count).toEqual({ value: matches.length, isExact: true });
    };
    await fc.assert(fc.asyncProperty(anyFilter, order, agrees), { seed: 1, numRuns: 120 });
  });

  test('joins the fields of one filter by AND, and takes a suffix as people write it', async () => {
    const { names } = await walk({
      filter: { tld: ['.CO.UK'], status: ['UP'], and: [{ tld: ['co.uk', 'de'] }], not: null },
    });
    expect(names.sort()).toEqual(
      CORPUS.filter(({ tld, status }) => tld === 'co.uk' && status === 'UP')
        .map(({ name }) => name)
        .sort(),
    );
    expect((await walk({ filter: { tld: ['de'], and: [{ tld: ['com'] }] } })).names).toEqual([]);
  });

  test('refuses a filter too deep or too wide, and a cursor of another filter', async () => {
    const { endCursor } = (await world.admin.run(FindDomainsDocument, { first: 1 })).domains.pageInfo;
    const deep = Array.from({ length: 20 }).reduce((not) => ({ not }), {});
    for (const [variables, words] of [
      [{ filter: deep }, 'nested more than 16'],
      [{ filter: { technology: Array(501).fill('x') } }, 'more than 500'],
      [{ filter: { tld: ['de'] }, after: endCursor }, 'not a cursor of this list'],
      [{ first: 1001 }, 'from 0 to 1000'],
    ]) {
      expect((await world.admin.post(FindDomainsDocument, variables)).errors[0].message).toContain(words);
    }
    expect((await walk({ filter: { technology: Array(499).fill('x') } })).names).toEqual([]);
  });

  test('past the work budget, loses no row, and says what it cannot do', async () => {
    const names = Array.from({ length: SEARCH_BUDGET_ROWS + 50 }, (_, index) => `bulk${index}.net`);
    await Promise.all(
      names.map((name) =>
        world.app.store.patch(domainSearch, { name }, { tld: 'net', audience: [EVERYONE] }, { version: 10 }),
      ),
    );
    const sparse = await walk({ filter: { not: { tld: ['net'] } }, first: 1000 });
    expect(sparse.names.sort()).toEqual(CORPUS.map(({ name }) => name).sort());
    expect(sparse.count.isExact).toBe(kind === 'sqlite');
    const { errors } = await world.admin.post(FindDomainsDocument, { orderBy: { field: 'NAME' } });
    expect(errors?.[0].extensions).toEqual(
      kind === 'sqlite' ? undefined : { code: 'LIMIT_EXCEEDED', field: ['orderBy'] },
    );
  });
});
