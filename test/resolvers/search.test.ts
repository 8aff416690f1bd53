import Database from 'better-sqlite3';
import fc from 'fast-check';
import { beforeAll, describe, expect, test, vi } from 'vitest';
import { FIRST_ADMIN } from '../../src/core/accounts.ts';
import { audienceOf, EVERYONE } from '../../src/core/intake.ts';
import { BLOCK_ROWS } from '../../src/datasources/sqlite/search/blocks.ts';
import { sqliteFile } from '../../src/datasources/sqlite/sqlite-store.ts';
import { getRow } from '../../src/datasources/store/rows.ts';
import { domainsProcessed, factsKey } from '../../src/datasources/tables/domains-processed.ts';
import { trackedDomains } from '../../src/datasources/tables/profiles.ts';
import { domainSearch } from '../../src/datasources/tables/results.ts';
import { loadScanners } from '../../src/jobs/catalogue.ts';
import { derivedCells, originCells, scannedCells } from '../../src/jobs/maintenance/projection/cells.ts';
import { parseDomainName } from '../../src/model/domain-name.ts';
import { FACET_FIELDS } from '../../src/model/search-fields.ts';
import { token, versionToken } from '../../src/model/search.ts';
import { readSettings } from '../../src/model/settings.ts';
import { htmlDocument, page, routes, send } from '../../testnet/handlers.ts';
import { gtag, inline } from '../../testnet/tags/snippets.ts';
import { TAG_VENDORS } from '../../testnet/tags/vendors.ts';
import { FindDomainsDocument } from '../generated/operations.ts';
import { useApi } from '../support/api.ts';
import { commitAudit } from '../support/audits.ts';
import { CHROME, withChrome } from '../support/chrome.ts';
import { linkTo } from '../support/lists.ts';
import { runJob } from '../support/run-job.ts';
import { anyFilter, anyOrder, AWKWARD, corpusOf, FILTER_TESTS } from '../support/search-corpus.ts';
import { isFindable, isUnknown, namesInOrder, tally, truth, UNKNOWN } from '../support/search-reference.ts';
import { SLOW, onBothStores } from '../support/stores.ts';
import { QUICK_WATCH } from '../support/tags.ts';

const MEMBER = { ...FIRST_ADMIN, id: 'member', role: 'MEMBER' };
const anyViewer = fc.constantFrom(FIRST_ADMIN, MEMBER, MEMBER, { ...MEMBER, group: 'Clients' });
// More than one page of candidates.
const SEARCH_BUDGET_ROWS = 1100;
const QUESTION = {
  ...{ technology: ['wordpress'], hasCartOrProduct: true, marketCountry: ['de'], hasEmail: true },
  ...{ mobilePerformanceScore: { lte: 49 }, not: { tag: { vendor: 'GA4' } } },
};
const exactly = (value) => ({ value, isExact: true });

onBothStores('search', (kind) => {
  const world = useApi(
    { ...CHROME, ...QUICK_WATCH, BLUEFROG_CASSANDRA_SEARCH_ROWS: String(SEARCH_BUDGET_ROWS) },
    kind,
  );
  const stored = new Map();
  const tracked = new Set();
  let scanners, blank;
  let lastVersion = 10;

  beforeAll(async () => {
    scanners = await loadScanners(readSettings(world.environment));
    const key = factsKey(parseDomainName('blank.test'));
    await world.app.store.patch(domainsProcessed, key, {}, { version: 1 });
    blank = await world.facts('blank.test');
    await world.app.store.delete(domainsProcessed, key, 2);
  });

  /** Projects sites as the scanners would, in place of any of the same name. */
  async function put(sites) {
    const { store } = world.app;
    const version = ++lastVersion;
    const cells = new Map();
    const cellsOf = (facts) => ({ ...scannedCells(scanners, facts), ...derivedCells(facts).search });
    await Promise.all(
      sites.map(async (site) => {
        const { name, facts = {}, group = false, isSubdomain } = site;
        if (!cells.has(facts)) cells.set(facts, cellsOf({ ...blank, ...facts }));
        const wasTracked = tracked.delete(name);
        if (group !== false) tracked.add(name);
        stored.set(name, site);
        const audience = isSubdomain ? [audienceOf(group === false ? 'other' : MEMBER.id)] : [EVERYONE];
        const values = { ...cells.get(facts), ...originCells(parseDomainName(name), site), audience };
        const key = { uid: MEMBER.id, name };
        await Promise.all([
          store.patch(domainSearch, { name }, values, { version }),
          group !== false && store.patch(trackedDomains, key, { group_name: group }, { version }),
          group === false && wasTracked && store.delete(trackedDomains, key, version),
        ]);
      }),
    );
  }

  function remove(names) {
    const version = ++lastVersion;
    for (const name of names) stored.delete(name);
    return Promise.all(names.map((name) => world.app.store.delete(domainSearch, { name }, version)));
  }

  async function walk(viewer, filter, order, first, betweenPages = async () => {}) {
    const pages = [];
    for (let after = null; ; await betweenPages()) {
      const { nodes, hasNextPage, endCursor } = await world.app.core.search.domains(viewer, filter, order, {
        first,
        after,
      });
      pages.push(nodes.map(({ name }) => name));
      if (!hasNextPage) return pages;
      after = endCursor;
    }
  }

  const sitesWhere = (viewer, filter, value = 1) =>
    [...stored.values()].filter((site) => isFindable(site, viewer) && truth(filter, site, viewer) === value);

  async function agrees(viewer, filter, order, field) {
    const { search } = world.app.core;
    const matches = sitesWhere(viewer, filter);
    const names = (
      await walk(viewer, filter, order, Math.min(1000, 1 + Math.floor(matches.length / 3)))
    ).flat();
    expect((order ? names : names.sort()).join('\n')).toBe(
      namesInOrder(matches, order ?? { field: 'name' }, viewer).join('\n'),
    );
    expect(await search.coverage(viewer, filter)).toMatchObject({
      matching: exactly(matches.length),
      undecided: exactly(sitesWhere(viewer, filter, UNKNOWN).length),
    });
    const [{ values, ...figures }] = await search.facets(viewer, filter, [field], 10);
    const unknown = matches.filter((site) => isUnknown(field, site, viewer)).length;
    expect(figures).toEqual({ field, total: matches.length, unknown, isExact: true });
    expect(Object.fromEntries(values.map(({ value, count }) => [value.toLowerCase(), count]))).toEqual(
      tally(field, matches, viewer),
    );
  }

  const check = (filter, seed, numRuns) =>
    fc.assert(fc.asyncProperty(anyViewer, filter, anyOrder, fc.constantFrom(...FACET_FIELDS), agrees), {
      seed,
      numRuns,
    });

  describe('agrees with a plain reference on members, order, counts and facets', () => {
    test('for each test that a filter has, and its negation', async () => {
      await put(corpusOf(1, 90));
      for (const [index, [name, value]] of Object.entries(FILTER_TESTS).entries()) {
        const filter = fc.record({ [name]: value });
        await check(filter, index, kind === 'sqlite' ? 3 : 1);
        await check(fc.record({ not: filter }), index, kind === 'sqlite' ? 2 : 1);
      }
    });

    // On SQLite: rows that await the index, two blocks of it, a rewrite of it, and changes that lie over it.
    const sizes = kind === 'sqlite' ? [100, BLOCK_ROWS + 200, 1100, 200] : [100, 60];
    test.for(sizes)('for trees of them, after %i rows are written and some deleted', async (size) => {
      const sites = corpusOf(size, size);
      await put(sites);
      await remove(sites.filter((_, index) => index % 11 === size % 11).map(({ name }) => name));
      await check(anyFilter, size, stored.size > 1000 ? 15 : kind === 'sqlite' ? 100 : 25);
    });

    test.runIf(kind === 'sqlite')('for small pages of thousands of rows, few of them tied', async () => {
      const sites = [...stored.values()].slice(0, 1400);
      await put(
        sites.map((site, index) => ({
          ...site,
          created_at: new Date((((index * 7919) % 601) - 300) * 1e11),
        })),
      );
      for (const descending of [false, true]) {
        const order = { field: 'firstSeenAt', descending };
        const pageAfter = (after) =>
          world.app.core.search.domains(FIRST_ADMIN, null, order, { first: 7, after });
        const first = await pageAfter(null);
        const names = [...first.nodes, ...(await pageAfter(first.endCursor)).nodes].map(({ name }) => name);
        expect(names).toEqual(namesInOrder(sitesWhere(FIRST_ADMIN, {}), order, FIRST_ADMIN).slice(0, 14));
      }
    });

    test.runIf(kind === 'sqlite')('after a dump and restore has renumbered the rows', async () => {
      const db = new Database(sqliteFile(world.environment.BLUEFROG_DATA_DIR));
      db.exec('DELETE FROM domain_search WHERE _live = 0');
      // A restore loads the rows before it creates the triggers.
      const trigger = db
        .prepare("SELECT sql FROM sqlite_schema WHERE name = 'search_on_update'")
        .pluck()
        .get();
      db.exec(
        `DROP TRIGGER search_on_update; UPDATE domain_search SET rowid = rowid + 5000; ${trigger}`,
      ).close();
      await world.app.close();
      world.app = await world.openApp();
      world.admin = new world.admin.constructor(await world.app.listen());
      await check(anyFilter, 2, 4);
    });
  });

  describe('over HTTP', () => {
    const looked = new Date();
    const found = (name) => ({ name, version: null, categories: [], confidence: 100, evidence: [] });
    const lead = {
      ...{
        tech_found_at: looked,
        tech_served: [found('WordPress'), found(AWKWARD)],
        tech_served_partial: false,
      },
      ...{ last_enriched: looked, has_cart_or_product: true, market_country: 'DE', emails: ['a@a.test'] },
      ...{ lighthouse_fetch_time: looked, mobile_performance_score: 31 },
      ...{ tags_found_at: looked, tag_verdicts: { tags: [], doubt: null } },
    };
    const SITES = {
      'lead.com': lead,
      'xn--bcher-kva.co.uk': { ...lead, mobile_performance_score: 49 },
      'fast.de': { ...lead, mobile_performance_score: 50, tags_found_at: null },
      'gated.de': {
        ...lead,
        tag_verdicts: { tags: [{ vendor: 'ga4', state: 'CONSENT_GATED' }], doubt: null },
      },
      'plugin-only.de': { ...lead, has_cart_or_product: false },
      'never-audited.de': { ...lead, lighthouse_fetch_time: null, tags_found_at: null },
      'no-tag-audit.de': { ...lead, tags_found_at: null },
    };
    const namesOf = async (filter, orderBy = { field: 'NAME' }) =>
      (await world.admin.run(FindDomainsDocument, { filter, orderBy })).domains.nodes.map(({ name }) => name);

    beforeAll(async () => {
      await remove([...stored.keys()]);
      await put(Object.entries(SITES).map(([name, facts]) => ({ name, facts })));
    });

    test('finds slow German WordPress shops without GA4, and tells what is not measured yet', async () => {
      expect(await namesOf(QUESTION, { field: 'MOBILE_PERFORMANCE_SCORE', descending: true })).toEqual([
        'xn--bcher-kva.co.uk',
        'lead.com',
      ]);
      expect(await namesOf({ undecided: QUESTION })).toEqual(['never-audited.de', 'no-tag-audit.de']);
      expect(await namesOf({ unknown: ['MOBILE_PERFORMANCE_SCORE'] })).toEqual(['never-audited.de']);
      const { data, errors } = await world.admin.post(
        `query ($filter: DomainFilter) {
          domainCoverage(filter: $filter) { matching { value } undecided { value } gaps { field scanner count { value } } }
          domainFacets(fields: [TLD, TECHNOLOGY, MARKET_COUNTRY, TAG], first: 2) { field unknown values { value count } }
        }`,
        { filter: QUESTION },
      );
      expect(errors).toBeUndefined();
      expect(data.domainCoverage).toEqual({
        matching: { value: 2 },
        undecided: { value: 2 },
        gaps: [
          { field: 'TAG', scanner: 'tags', count: { value: 2 } },
          { field: 'MOBILE_PERFORMANCE_SCORE', scanner: 'lighthouse', count: { value: 1 } },
        ],
      });
      expect(
        data.domainFacets.map(({ field, unknown, values }) => [
          field,
          unknown,
          ...values.flatMap(Object.values),
        ]),
      ).toEqual([
        ['TLD', 0, 'de', 5, 'co.uk', 1],
        ['TECHNOLOGY', 0, AWKWARD.toLowerCase(), 7, 'WordPress', 7],
        ['MARKET_COUNTRY', 0, 'DE', 7],
        ['TAG', 3, 'ga4', 1],
      ]);
    });

    test('takes values as people write them, and never as syntax', async () => {
      expect(await namesOf({ tld: ['.CO.UK'], not: null })).toEqual(['xn--bcher-kva.co.uk']);
      expect(await namesOf({ namePrefix: ' https://www.Bücher.co' })).toEqual(['xn--bcher-kva.co.uk']);
      expect(await namesOf({ technology: [AWKWARD] })).toHaveLength(7);
      for (const text of ['%', '_', '*', '100%', "' OR ''='", '"', '\\', '\0', '\ud800']) {
        const or = [{ namePrefix: text }, { tld: [text] }, { technology: [text] }, { registrar: [text] }];
        for (const filter of or) expect(await namesOf(filter)).toEqual([]);
      }
    });

    test.runIf(kind === 'sqlite')('completes names and technologies', async () => {
      const { data } = await world.admin.post(`{
        domainSuggestions(prefix: "N") { name }
        starts: technologySuggestions(prefix: "wordp", first: 1) { name categories }
        word: technologySuggestions(prefix: "tag man") { name }
      }`);
      expect(data.domainSuggestions).toEqual([{ name: 'never-audited.de' }, { name: 'no-tag-audit.de' }]);
      expect(data.starts).toEqual([{ name: 'WordPress', categories: expect.arrayContaining(['CMS']) }]);
      expect(data.word).toContainEqual({ name: 'Google Tag Manager' });
    });

    test.runIf(kind === 'sqlite')('refuses bad input, and names the cause', async () => {
      const { endCursor } = (await world.admin.run(FindDomainsDocument, { first: 1 })).domains.pageInfo;
      const [, ...rest] = JSON.parse(Buffer.from(endCursor, 'base64url').toString());
      const forged = Buffer.from(JSON.stringify(['other.de', ...rest])).toString('base64url');
      const nested = (depth) => Array.from({ length: depth - 1 }).reduce((not) => ({ not }), {});
      for (const [variables, words] of [
        [{ filter: nested(17) }, 'nested more than 16'],
        [{ filter: { technology: Array(500).fill('x') } }, 'more than 500'],
        [{ filter: { or: Array(500).fill({}) } }, 'more than 500'],
        [{ filter: { registrar: ['x'.repeat(201)] } }, 'up to 200 characters'],
        [{ filter: { not: { tag: { vendor: 'ga-4' } } } }, 'tag takes'],
        [{ filter: { marketCountry: ['Germany'] } }, 'two-letter codes'],
        [{ filter: { siteCategory: ['unknown'] } }, 'siteCategory takes retail'],
        [{ filter: { technologyVersion: { name: 'PHP', below: '*' } } }, 'versions such as'],
        [{ filter: { tld: ['de'] }, after: endCursor }, 'not a cursor of this list'],
        [{ orderBy: { field: 'NAME' }, after: endCursor }, 'not a cursor of this list'],
        [{ after: forged }, 'not a cursor of this list'],
        [{ after: '%%%' }, 'not a cursor of this list'],
        [{ first: 1001 }, 'from 0 to 1000'],
      ]) {
        expect((await world.admin.post(FindDomainsDocument, variables)).errors[0].message).toContain(words);
      }
      expect(await namesOf(nested(16))).toEqual([]);
      expect(await namesOf({ technology: [...Array(498).keys(), 'wordpress'].map(String) })).toHaveLength(7);
    });

    test.for([
      null,
      { field: 'name', descending: true },
      { field: 'mobilePerformanceScore', descending: false },
    ])('neither repeats nor skips a row while others arrive, in the order %j', async (order) => {
      const before = [...stored.keys()];
      let arrivals = 4;
      const arrive = () =>
        put(
          arrivals-- > 0
            ? [...'az'].map((start) => ({ name: `${start}${lastVersion}.de`, facts: lead }))
            : [],
        );
      const names = (await walk(FIRST_ADMIN, null, order, 2, arrive)).flat();
      expect(names).toEqual([...new Set(names)]);
      expect(names).toEqual(expect.arrayContaining(before));
    });

    test.runIf(kind === 'sqlite')(
      "one user's counts hold up neither their pages nor anyone else",
      async () => {
        const { store, core } = world.app;
        const held = Promise.withResolvers();
        const summarize = vi.spyOn(store, 'summarize').mockReturnValueOnce(held.promise);
        const counts = Array.from({ length: 20 }, () => core.search.count(MEMBER, null));
        expect((await walk(MEMBER, { tld: ['com'] }, null, 9)).flat()).toEqual(['lead.com']);
        expect(await core.search.count(FIRST_ADMIN, { tld: ['com'] })).toEqual(exactly(1));
        expect(summarize).toHaveBeenCalledTimes(2);
        held.resolve({ total: 0, isExact: true });
        await Promise.all(counts);
        summarize.mockRestore();
      },
    );
  });

  test('stores a row whatever the length of what a site says', async () => {
    const long = '€'.repeat(5000);
    const values = {
      tls_tokens: [token('certificate-issuer', long)],
      tech_tokens: [versionToken('x', '1.a'.repeat(5000))],
    };
    await world.app.store.patch(domainSearch, { name: 'wordy.test' }, values, { version: 1 });
    expect(await getRow(world.app.store, domainSearch, { name: 'wordy.test' })).toMatchObject(values);
  });

  test('rebuild-search leaves what scans wrote, and mends rows that are stale or lost', async () => {
    const { store, core } = world.app;
    const names = ['intact.test', 'stale.test', 'lost.test'];
    const head = '<meta name="generator" content="WordPress 6.8.1">';
    // Reading the technology rules takes seconds, so one store does it.
    const asked = ['site', 'tls', ...(kind === 'sqlite' ? ['tech'] : [])];
    const scan = async (name) => {
      world.net.add({
        name,
        handler: routes({ '/': page('Shop', '<a href="mailto:a@b.test">Mail</a>', head) }),
      });
      for (const scanner of asked)
        expect((await world.scan(name, scanner)).step).toMatchObject({ outcome: 'OK', reason: null });
    };
    await Promise.all(names.map(scan));
    await core.discovery.admit('import', [{ host: 'unscanned.test' }]);
    const rows = () =>
      store.getMany(
        domainSearch,
        names.map((name) => ({ name })),
      );
    const written = await rows();
    const filter = { tld: ['test'], isLive: true, hasEmail: true };
    const matches = async () => (await walk(FIRST_ADMIN, filter, null, 9)).flat().sort();

    world.clock.advance({ seconds: 10 });
    const version = (world.clock.now() - 5000) * 1000;
    await store.patch(
      domainSearch,
      { name: 'stale.test' },
      { site_tokens: [], tech_tokens: ['tech:wix'], carbon_tokens: ['carbon:a'] },
      { version },
    );
    await store.delete(domainSearch, { name: 'lost.test' }, version);
    expect((await runJob(world.app, 'rebuild-search', true)).counts).toEqual({ rows: 4, stale: 2 });
    expect(await matches()).toEqual(['intact.test']);

    expect((await runJob(world.app, 'rebuild-search')).counts).toEqual({ rows: 4, stale: 2 });
    expect(await rows()).toEqual(written);
    expect(await matches()).toEqual(names.toSorted());
  });

  if (kind === 'sqlite')
    withChrome('on scanned sites', () => {
      test('the leads come as CSV, each once it is measured', SLOW, async () => {
        const shop = (name, more = '') => {
          const body = `<h1>Frisches Brot aus Köln</h1><a href="/warenkorb">Warenkorb</a><button>In den Warenkorb</button>
            <a href="mailto:info@${name}">Schreiben Sie uns</a> <a href="tel:+49221123456">+49 221 123456</a>
            <address>Hauptstraße 1, 50667 Köln, Deutschland</address>${more}`;
          const head = '<meta name="generator" content="WordPress 6.8.1">';
          const home = send(200, htmlDocument('Bäckerei Müller', body, head, 'de-DE'));
          return { name, handler: routes({ '/': home }) };
        };
        const scores = { 'brot-slow.test': 31, 'brot-tagged.test': 31, 'brot-quick.test': 90 };
        world.net.add(...TAG_VENDORS, shop('brot-slow.test'), shop('brot-quick.test'));
        world.net.add(shop('brot-tagged.test', inline(gtag('G-TESTNET100'))));
        for (const [name, score] of Object.entries(scores)) {
          for (const scanner of ['site', 'tech']) await world.scan(name, scanner);
          await commitAudit(world, name, score);
        }
        const filter = { ...QUESTION, namePrefix: 'brot-' };
        const columns = ['domain', 'title', 'market_country', 'emails', 'phone', 'mobile_performance_score'];
        const csv = async () => (await fetch(await linkTo(world.admin, { filter, columns }))).text();
        expect(await csv()).toBe(`${columns.join()}\r\n`);

        const undecided = (await walk(FIRST_ADMIN, { undecided: filter }, null, 9)).flat();
        expect(undecided).toEqual(['brot-slow.test', 'brot-tagged.test']);
        for (const name of undecided) expect((await world.scan(name, 'tags')).step.outcome).toBe('OK');
        expect(await csv()).toBe(
          `${columns.join()}\r\nbrot-slow.test,Bäckerei Müller,DE,info@brot-slow.test,'+49221123456,31\r\n`,
        );
        expect(await walk(FIRST_ADMIN, { undecided: filter }, null, 9)).toEqual([[]]);
      });
    });

  test.runIf(kind === 'cassandra')(
    'past the work budget, loses no row, and says what it cannot do',
    async () => {
      const { store, core } = world.app;
      const sparse = { not: { tld: ['net'] } };
      const expected = (await walk(FIRST_ADMIN, sparse, null, 1000)).flat().sort();
      await Promise.all(
        Array.from({ length: SEARCH_BUDGET_ROWS + 50 }, (_, index) =>
          store.patch(
            domainSearch,
            { name: `bulk${index}.net` },
            { tld: 'net', audience: [EVERYONE] },
            { version: 10 },
          ),
        ),
      );
      const pages = await walk(FIRST_ADMIN, sparse, null, 1000);
      expect(pages).toHaveLength(2);
      expect(pages.flat().sort()).toEqual(expected);
      expect(await core.search.facets(FIRST_ADMIN, { tld: ['net'] }, ['tld'], 1)).toMatchObject([
        { total: SEARCH_BUDGET_ROWS, isExact: false },
      ]);
      const { errors } = await world.admin.post(FindDomainsDocument, { orderBy: { field: 'NAME' } });
      expect(errors).toMatchObject([
        {
          message: expect.stringContaining('Narrow the filter'),
          extensions: { code: 'LIMIT_EXCEEDED', field: ['orderBy'] },
        },
      ]);
      // An index narrows this one, so the table's size does not matter.
      expect(
        await core.search.count(FIRST_ADMIN, { or: [{ tld: ['com'] }, { namePrefix: 'fast' }] }),
      ).toEqual(exactly(2));
    },
  );
});
