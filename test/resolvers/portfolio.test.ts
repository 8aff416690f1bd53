import fc from 'fast-check';
import { afterAll, beforeAll, describe, expect, onTestFinished, test, vi } from 'vitest';
import { domainsProcessed } from '../../src/datasources/tables/domains-processed.ts';
import { trackedDomains } from '../../src/datasources/tables/profiles.ts';
import { domainChanges } from '../../src/datasources/tables/results.ts';
import carbon from '../../src/jobs/scanners/carbon.ts';
import lighthouse from '../../src/jobs/scanners/lighthouse.ts';
import tags from '../../src/jobs/scanners/tags.ts';
import techBrowser from '../../src/jobs/scanners/tech-browser.ts';
import { uptimeOf } from '../../src/model/availability.ts';
import { DAY_MS, HOUR_MS, Versions } from '../../src/model/clock.ts';
import { pageId } from '../../src/model/target.ts';
import { timedId } from '../../src/model/timed-id.ts';
import { PORTFOLIO_QUERY } from '../../bench/portfolio/corpus.ts';
import { page, send, withHeaders } from '../../testnet/handlers.ts';
import { Registry, usualHolding } from '../../testnet/registry.ts';
import { challenged } from '../../testnet/samples/challenged.ts';
import { zone } from '../../testnet/samples/kit/zone.ts';
import { useApi } from '../support/api.ts';
import { commitAudit, commitFacts } from '../support/audits.ts';
import { onEachStore } from '../support/stores.ts';

const HANDLERS = { UP: page('Up'), DOWN: send(500, 'Broken'), BLOCKED: challenged.handler };
const TIMELINE = `query ($kinds: [ChangeKind!], $group: String, $domain: String, $first: Int, $after: String, $from: DateTime, $to: DateTime) {
  timeline(kinds: $kinds, group: $group, domain: $domain, first: $first, after: $after, from: $from, to: $to) {
    nodes { id kind domain { name } url subject oldValue newValue } pageInfo { hasNextPage endCursor } } }`;
const NAMES = `query ($filter: PortfolioFilter, $orderBy: PortfolioOrder, $first: Int, $after: String) {
  portfolio(filter: $filter, orderBy: $orderBy, first: $first, after: $after) {
    totalCount nodes { name problems } pageInfo { hasNextPage endCursor } } }`;
const FIGURES = `availability { uptimePercent upSeconds downSeconds unmeasuredSeconds } mobile { performance { value change } seo { value } }
  co2Grams incidentCount topFixes { code domainNames savingsMs }`;
const REPORT = `query ($group: String, $from: DateTime!, $to: DateTime!) { clientReport(group: $group, from: $from, to: $to) {
  group csvUrl ${FIGURES} sites { name ${FIGURES} } incidents { kind domainName } } }`;

async function data(api, query, variables = {}) {
  const reply = await api.post(query, variables);
  expect(reply.errors).toBeUndefined();
  return Object.values(reply.data)[0];
}

const refusal = async (api, query, variables) =>
  (await api.post(query, variables)).errors?.[0].extensions.code;

async function allPages(api, query, variables) {
  const nodes = [];
  for (let after = null; ;) {
    const { pageInfo, nodes: some } = await data(api, query, { ...variables, after });
    nodes.push(...some);
    if (!pageInfo.hasNextPage) return nodes;
    after = pageInfo.endCursor;
  }
}

onEachStore("an agency's sites", (kind) => {
  const world = useApi({}, kind);
  let registry, withRegistry, versions;
  beforeAll(async () => {
    versions = new Versions(world.clock);
    registry = await Registry.start(world.net);
    const BLUEFROG_PORT_MAP = `${world.environment.BLUEFROG_PORT_MAP},${registry.portMapping}`;
    withRegistry = await world.openApp({ ...registry.environment, BLUEFROG_PORT_MAP });
    // To an hour past midnight, so that no test straddles a day by chance.
    world.clock.advance({ seconds: Math.ceil((DAY_MS - (world.clock.now() % DAY_MS) + HOUR_MS) / 1000) });
  });
  afterAll(async () => {
    await withRegistry.close();
    await registry.close();
  });

  const viewerOf = ({ userId }) => ({
    id: userId,
    role: 'MEMBER',
    keyId: null,
    readOnly: false,
    group: null,
  });
  /** Schedules nothing, so that only the scans which a test asks for run. */
  const track = (api, names, group = null, more = {}) =>
    Promise.all(
      names.map((name) =>
        world.app.store.patch(
          trackedDomains,
          { uid: api.userId, name },
          { refresh_hours: 24, group_name: group, ...more },
          { version: versions.next() },
        ),
      ),
    );
  const probe = (name, status) => {
    world.net.add({ name, handler: HANDLERS[status] });
    return world.scan(name, 'probe');
  };
  const commit = (id, scanner, facts) => commitFacts(world, id, scanner, facts);
  const commitTags = (name, vendors, problems = []) => {
    const url = `https://${name}/`;
    const seen = vendors.map((vendor) => ({
      vendor,
      tagId: 'X-1',
      untouched: 'HITS',
      accepted: null,
      rejected: null,
      usesConsentMode: false,
    }));
    return commit(name, tags, {
      tag_pages: [
        {
          url,
          failure: null,
          doubt: null,
          banner: null,
          tags: seen.map((tag) => ({ ...tag, pageViews: 1 })),
        },
      ],
      tag_verdicts: {
        tags: seen.map((tag) => ({ ...tag, state: 'FIRING', url, pageCount: 1 })),
        problems: problems.map((code) => ({ code, vendor: 'ga4', tagId: null, url, message: code })),
        url,
        doubt: null,
      },
    });
  };
  const register = (name, holding) => {
    registry.holdings.set(name, { ...usualHolding(name), ...holding });
    return world.scan(name, 'whois', withRegistry);
  };
  const inDays = (days) => new Date(world.clock.now() + days * DAY_MS).toISOString();

  describe('in the portfolio', () => {
    let agency;
    const names = async (variables, api = agency) =>
      (await allPages(api, NAMES, variables)).map(({ name }) => name);
    const WORST_FIRST = [
      'down.test',
      'ending.test',
      'shop.ending.test',
      'tagged.test',
      'slower.test',
      'xn--mller-kva.test',
      'fine.test',
    ];

    beforeAll(async () => {
      agency = await world.admin.newMember();
      await track(agency, ['down.test', 'fine.test', 'slower.test'], 'Acme');
      await track(agency, ['ending.test', 'shop.ending.test', 'tagged.test'], 'Other');
      await track(agency, ['xn--mller-kva.test'], null, { is_paused: true });
      await commitAudit(world, 'slower.test', 90);
      world.clock.advance({ hours: 24 });
      await commitAudit(world, 'slower.test', null);
      world.clock.advance({ hours: 24 });
      await commitAudit(world, 'slower.test', 70);
      await commitAudit(world, 'fine.test', 95);
      await probe('down.test', 'DOWN');
      for (const name of ['fine.test', 'slower.test', 'ending.test', 'shop.ending.test', 'tagged.test'])
        await probe(name, 'UP');
      await world.scan('fine.test', 'tls');
      await register('ending.test', { expiresAt: inDays(9.5) });
      await commitTags('tagged.test', ['ga4']);
      await world.app.core.expectedTags.set(viewerOf(agency), 'tagged.test', ['X-2']);
    });

    test("come worst first in a dashboard's page of 1,000, with null for what is not known", async () => {
      const { nodes, problemCounts } = await data(agency, PORTFOLIO_QUERY);
      expect(nodes.map(({ name }) => name)).toEqual(WORST_FIRST);
      const expiry = (await world.facts('fine.test')).ssl_expires_at;
      expect(nodes).toMatchObject([
        {
          problems: ['DOWN'],
          status: 'DOWN',
          mobile: { performance: null },
          tagProblems: null,
          certificateDaysLeft: null,
        },
        {
          problems: ['REGISTRATION_EXPIRING'],
          registrationDaysLeft: 9,
          registrationCheckedAt: expect.any(String),
        },
        { problems: ['REGISTRATION_EXPIRING'], registrationDaysLeft: 9 },
        { problems: ['TAG_PROBLEMS'], tagProblems: [{ code: 'UNEXPECTED_ID' }, { code: 'MISSING_ON_PAGE' }] },
        { problems: ['SCORE_DROPPED'], mobile: { performance: { value: 70, change: -20 } } },
        { problems: ['UNCHECKED'], status: null, statusCheckedAt: null },
        {
          problems: [],
          mobile: { performance: { value: 95, change: null } },
          certificateDaysLeft: Math.floor((expiry - world.clock.now()) / DAY_MS),
        },
      ]);
      expect(nodes[4].sparkline).toEqual([...Array(27).fill(null), 90, null, 70]);
      expect(problemCounts).toContainEqual({ problem: 'REGISTRATION_EXPIRING', count: 2 });
    });

    test.for([
      [{ first: 2 }, WORST_FIRST],
      [{ orderBy: 'NAME', first: 3 }, WORST_FIRST.toSorted()],
      [
        { orderBy: 'SCORE', filter: { group: ' Acme ' }, first: 1 },
        ['slower.test', 'fine.test', 'down.test'],
      ],
      [{ filter: { text: 'MÜLL' } }, ['xn--mller-kva.test']],
      [{ filter: { text: 'https://www.fine.test/about' } }, ['fine.test']],
      [{ filter: { text: 'acm', status: ['UP'] } }, ['slower.test', 'fine.test']],
      [{ filter: { problems: ['DOWN', 'TAG_PROBLEMS'] } }, ['down.test', 'tagged.test']],
      [{ filter: { hasProblems: false } }, ['fine.test']],
      [{ filter: { isPaused: true } }, ['xn--mller-kva.test']],
    ])('are filtered, ordered and paged: %j', async ([variables, expected]) => {
      expect(await names(variables)).toEqual(expected);
    });

    // Cassandra's store makes each batch into single reads of its own.
    if (kind === 'sqlite')
      test('take as many reads for seven as for one', async () => {
        const spies = ['getMany', 'getPartitions', 'range'].map((method) =>
          vi.spyOn(world.app.store, method),
        );
        onTestFinished(() => spies.forEach((spy) => spy.mockRestore()));
        const reads = async (filter) => {
          for (const spy of spies) spy.mockClear();
          await data(
            agency,
            `{ portfolio(filter: ${filter}) { nodes { sparkline domain { site { title } } } } }`,
          );
          return spies.map((spy) => spy.mock.calls.length);
        };
        await reads('{}');
        expect(await reads('{}')).toEqual(await reads('{ text: "tagged" }'));
      });

    test("are their user's alone, and a group key keeps to its group even between pages", async () => {
      const rival = await world.admin.newMember();
      await track(rival, ['tagged.test']);
      expect(await data(rival, NAMES)).toMatchObject({
        totalCount: 1,
        nodes: [{ name: 'tagged.test', problems: [] }],
      });

      const client = await agency.withKey({ group: 'Acme' });
      expect(await names({ filter: { group: 'Other' } }, client)).toEqual([]);
      const { totalCount, pageInfo } = await data(client, NAMES, { first: 1 });
      expect(totalCount).toBe(3);
      await track(agency, ['slower.test'], 'Other');
      expect((await data(client, NAMES, { after: pageInfo.endCursor })).nodes).toMatchObject([
        { name: 'fine.test' },
      ]);
    });

    test('turn stale when checks stop', async () => {
      world.clock.advance({ hours: 49 });
      expect(await names({ filter: { problems: ['STALE'], group: 'Acme' } })).toEqual([
        'down.test',
        'fine.test',
      ]);
    });

    test('refuse bad input', async () => {
      expect(await refusal(agency, '{ portfolio { nodes { sparkline(days: 91) } } }')).toBe('BAD_USER_INPUT');
      expect(await refusal(agency, NAMES, { after: 'nonsense' })).toBe('BAD_USER_INPUT');
      expect(await refusal(agency, NAMES, { filter: { group: ' ' } })).toBe('BAD_USER_INPUT');
    });
  });

  describe('in the timeline', () => {
    const told = async (name) => {
      const query = `{ domain(name: "${name}") { changes { nodes { kind subject oldValue newValue } } } }`;
      return (await data(world.admin, query)).changes.nodes.map(Object.values);
    };

    test('go down and up, and a bot challenge or a failed check in between is no change', async () => {
      for (const status of ['BLOCKED', 'UP', 'BLOCKED', 'UP', 'BLOCKED', 'DOWN'])
        await probe('moody.test', status);
      world.net.dns.fault = () => 'servfail';
      expect((await probe('moody.test', 'UP')).step.outcome).toBe('FAILED');
      world.net.dns.fault = () => null;
      for (const status of ['BLOCKED', 'UP']) await probe('moody.test', status);
      expect(await told('moody.test')).toEqual([
        ['UP', null, 'DOWN', 'UP'],
        ['DOWN', null, 'UP', 'DOWN'],
      ]);
    });

    test('have each change once, with its old and new value, newest first', async () => {
      const name = 'moved.test';
      const nginx = { name: 'Nginx', version: null, categories: [], confidence: 100, evidence: [] };
      const look = async (host, server, ianaId, score, vendors) => {
        const certificate = { expiresInDays: 200 + ianaId };
        world.net.add({
          name,
          handler: withHeaders({ server }, page('Same')),
          certificate,
          records: zone(name, { host, mail: [`mx.${host}`] }),
        });
        for (const scanner of ['dns', 'tls', 'tech']) await world.scan(name, scanner);
        await commit(name, techBrowser, { tech_rendered: server === 'nginx' ? [nginx] : [] });
        await register(name, { registrar: host, ianaId });
        await commitTags(name, vendors);
        world.clock.advance({ seconds: 1 });
        await commitAudit(world, name, score);
        world.clock.advance({ hours: 5 });
      };
      await look('old.test', 'nginx', 1, 80, ['ga4']);
      expect(await told(name)).toEqual([]);
      await look('new.test', 'Caddy', 2, 60, []);
      const changes = await told(name);
      expect(changes[0]).toEqual(['SCORE', 'mobile performance', '80', '60']);
      expect(changes).toEqual(
        expect.arrayContaining([
          ['NAME_SERVERS', 'NS', 'ns1.old.test.\nns2.old.test.', 'ns1.new.test.\nns2.new.test.'],
          ['MX', 'MX', '10 mx.old.test.', '10 mx.new.test.'],
          ['REGISTRAR', null, 'old.test', 'new.test'],
          [
            'CERTIFICATE_EXPIRY',
            null,
            expect.any(String),
            (await world.facts(name)).ssl_expires_at.toISOString(),
          ],
          ['TECHNOLOGY_ADDED', 'Caddy', null, 'Caddy'],
          ['TAG_LOST', 'ga4 X-1', 'FIRING', null],
        ]),
      );
      expect(changes.filter(([kind]) => kind === 'TECHNOLOGY_DROPPED')).toEqual([
        ['TECHNOLOGY_DROPPED', 'Nginx', 'Nginx', null],
      ]);
    });

    test('do not flap between the certificates of servers that take turns', async () => {
      const name = 'pool.test';
      for (const expiresInDays of [200, 300, 200, 300]) {
        world.net.add({
          name,
          handler: HANDLERS.UP,
          certificate: { names: [name, `www.${name}`], expiresInDays },
        });
        await world.scan(name, 'tls');
      }
      expect((await told(name)).map(([kind]) => kind)).toEqual(['CERTIFICATE_EXPIRY']);
    });

    test('are merged across sites and years, whatever the size of a page', async () => {
      const agency = await world.admin.newMember();
      await track(agency, ['busy.test', 'quiet-1.test', 'quiet-2.test']);
      const newYear = Date.UTC(new Date().getUTCFullYear(), 0);
      const rows = Array.from({ length: 130 }, (_, index) => {
        const detected_at = new Date(newYear + Math.floor(index / 2 - 10) * 1000);
        const domain = index % 10 > 1 ? 'busy.test' : `quiet-${1 + (index % 10)}.test`;
        const key = { domain, year: detected_at.getUTCFullYear(), detected_at, id: `c${1000 + index}` };
        return {
          key,
          values: { scanner: 'site', kind: index % 40 ? 'title' : 'sitemap' },
          version: versions.next(),
        };
      });
      await world.app.store.mergeMany(domainChanges, rows);
      const ids = async (variables) =>
        (await allPages(agency, TIMELINE, { from: new Date(newYear - DAY_MS), ...variables })).map(
          ({ id }) => id,
        );
      const all = rows.map(({ key }) => key.id).reverse();
      for (const first of [25, 1000]) expect(await ids({ first })).toEqual(all);
      expect(await ids({ kinds: ['SITEMAP'], first: 1 })).toEqual(['c1120', 'c1080', 'c1040', 'c1000']);
      expect(await ids({ from: new Date(newYear - 1000), to: new Date(newYear + 1000) })).toEqual([
        'c1021',
        'c1020',
        'c1019',
        'c1018',
      ]);
      expect(await ids({ domain: 'WWW.Quiet-1.test' })).toEqual(all.filter((id) => id.endsWith('0')));
      expect(await refusal(agency, TIMELINE, { from: inDays(1), to: inDays(0) })).toBe('BAD_USER_INPUT');
    });

    test("keep a page's changes to its user, and a group key to its group", async () => {
      const [agency, rival] = [await world.admin.newMember(), await world.admin.newMember()];
      const url = 'https://shared.test/checkout';
      await track(agency, ['shared.test'], 'Acme');
      await track(agency, ['moody.test'], 'Other');
      await track(rival, ['shared.test']);
      await probe('shared.test', 'UP');
      await world.app.core.pages.track(viewerOf(agency), 'shared.test', [url]);
      for (const score of [50, 40]) await commitAudit(world, pageId(url, agency.userId), score);

      const own = [{ kind: 'SCORE', url, domain: { name: 'shared.test' }, newValue: '40' }];
      const client = await agency.withKey({ group: 'Acme' });
      expect(await allPages(agency, TIMELINE, {})).toMatchObject([...own, { kind: 'UP' }, { kind: 'DOWN' }]);
      expect(await allPages(client, TIMELINE, {})).toMatchObject(own);
      expect(
        (await data(agency, `{ page(url: "${url}") { changes { nodes { url } } } }`)).changes.nodes,
      ).toEqual([{ url }]);
      for (const variables of [{ group: 'Other' }, { domain: 'moody.test' }])
        expect(await allPages(client, TIMELINE, variables)).toEqual([]);
      expect(await allPages(rival, TIMELINE, {})).toEqual([]);
      expect(await told('shared.test')).toEqual([]);
    });
  });

  describe('in a client report', () => {
    const group = '=Müller, "GmbH"';
    let agency, range;
    const hoursOf = ({ upSeconds, downSeconds, unmeasuredSeconds }) =>
      [upSeconds, downSeconds, unmeasuredSeconds].map((seconds) => Math.round(seconds / 900) / 4);

    beforeAll(async () => {
      agency = await world.admin.newMember();
      await track(agency, ['idle.test'], group);
      await track(agency, ['elsewhere.test'], 'Other');
      await track(agency, ['report.test'], group);
      const key = { domain: 'report', tld: 'test' };
      await world.app.store.patch(domainsProcessed, key, { refresh_hours: 1 }, { version: versions.next() });
      const audit = (score, id) =>
        commit('report.test', lighthouse, {
          mobile_performance_score: score,
          mobile_suggestions: [
            {
              id,
              title: `Mend ${id}`,
              category: 'PERFORMANCE',
              summary: null,
              savingsMs: 300,
              savingsBytes: null,
            },
          ],
        });
      const incident = (domainName, endsInMs) => {
        const [now, text] = [
          world.clock.now(),
          { url: null, subject: null, message: 'Down', oldValue: null, newValue: null },
        ];
        const times = { startedAt: new Date(now), resolvedAt: new Date(now + endsInMs), ending: 'RECOVERED' };
        return world.app.core.incidents.write(
          agency.userId,
          { id: timedId(now, domainName), kind: 'DOWN', domainName, ...text, ...times },
          versions.next(),
        );
      };
      await audit(10, 'before');
      await incident('report.test', 1000);
      // The last hours of a month, so that the range crosses into the next.
      const today = new Date(world.clock.now() + DAY_MS);
      const start = Date.UTC(today.getUTCFullYear(), today.getUTCMonth() + 1) - 1.5 * HOUR_MS;
      world.clock.advance({ seconds: Math.floor((start - world.clock.now()) / 1000) });

      const from = inDays(0);
      await audit(90, 'mended');
      for (const [status, hours] of [
        ['UP', 1],
        ['UP', 1],
        ['UP', 1],
        ['DOWN', 1],
        ['BLOCKED', 1],
        ['UP', 5],
      ]) {
        expect(await probe('report.test', status)).toMatchObject({
          step: { outcome: 'OK', reason: null },
          facts: { site_status: status },
        });
        if (status === 'DOWN')
          for (const name of ['report.test', 'elsewhere.test']) await incident(name, HOUR_MS);
        world.clock.advance({ hours });
      }
      await audit(70, 'images');
      await commit('report.test', carbon, { carbon_co2: 0.25, carbon_bytes: 1000 });
      await commitTags('report.test', ['ga4'], ['FIRES_BEFORE_CONSENT']);
      world.clock.advance({ seconds: 1 });
      range = { from, to: inDays(0) };
      await audit(5, 'after');
      await probe('report.test', 'DOWN');
    });

    test('count only what was measured within the range', async () => {
      const report = await data(agency, REPORT, { group, ...range });
      const [idle, busy] = report.sites;
      expect(hoursOf(busy.availability)).toEqual([4.25, 1, 4.75]);
      expect(hoursOf(report.availability)).toEqual([4.25, 1, 14.75]);
      expect(report.availability.uptimePercent).toBeCloseTo((100 * 4.25) / 5.25, -0.5);
      expect(idle).toMatchObject({
        availability: { uptimePercent: null },
        mobile: { performance: null },
        co2Grams: null,
        topFixes: [],
      });
      const figures = {
        mobile: { performance: { value: 80, change: -20 }, seo: null },
        co2Grams: 0.25,
        incidentCount: 1,
        topFixes: [
          { code: 'FIRES_BEFORE_CONSENT' },
          { code: 'images', savingsMs: 300, domainNames: ['report.test'] },
        ],
      };
      expect(busy).toMatchObject(figures);
      expect(report).toMatchObject({ ...figures, incidents: [{ kind: 'DOWN', domainName: 'report.test' }] });
    });

    test("leave out the time before their user came, which was another's", async () => {
      const rival = await world.admin.newMember();
      await track(rival, ['report.test'], null, {
        tracked_at: new Date(Date.parse(range.from) + 5 * HOUR_MS),
      });
      const report = await data(rival, REPORT, range);
      expect(hoursOf(report.availability)).toEqual([1.25, 0, 8.75]);
      expect(report.incidents).toEqual([]);
    });

    test("download as CSV by a link that is good for one group's report, for a while", async () => {
      const client = await agency.withKey({ group });
      expect(await refusal(client, REPORT, { group: 'Other', ...range })).toBe('NOT_FOUND');
      const { csvUrl } = await data(client, REPORT, range);
      const text = Buffer.from(await (await fetch(csvUrl)).arrayBuffer()).toString();
      const lines = text.split('\r\n');
      expect(lines.map((line) => line.split(',')[0])).toEqual([
        '\ufeffdomain',
        'idle.test',
        'report.test',
        'All sites',
        '',
      ]);
      expect(lines[1]).toContain(`"'=Müller, ""GmbH""",${range.from},${range.to},,0,0,`);
      expect(lines[2]).toMatch(
        /,80,-20,{15}0\.25,1000,1,Hold tags back until consent is given \| Mend images$/,
      );

      const wider = new URL((await data(agency, REPORT, range)).csvUrl);
      expect((await fetch(wider.origin + wider.pathname + new URL(csvUrl).search)).status).toBe(403);
      world.clock.advance({ hours: 2 });
      expect((await fetch(csvUrl)).status).toBe(403);
    });

    test('refuse a range that is reversed, too long or yet to come', async () => {
      expect(await refusal(agency, REPORT, { from: range.to, to: range.from })).toBe('BAD_USER_INPUT');
      expect(await refusal(agency, REPORT, { from: inDays(-400), to: inDays(0) })).toBe('LIMIT_EXCEEDED');
      expect(await refusal(agency, REPORT, { from: inDays(1), to: inDays(2) })).toBe('BAD_USER_INPUT');
    });
  });
});

test('each second of a range is counted once, as the probe that then stood says', () => {
  const second = fc.nat(60).map((count) => count * 1000);
  const span = fc.record({ status: fc.constantFrom('UP', 'DOWN', 'BLOCKED'), from: second, until: second });
  const property = fc.property(fc.array(span), second, second, (unsorted, from, length) => {
    const spans = unsorted.toSorted((a, b) => a.from - b.from);
    const statuses = Array.from({ length: length / 1000 }, (_, index) => {
      const time = from + index * 1000;
      const standing = spans.findLast((one) => one.from <= time);
      return standing && time < standing.until ? standing.status : null;
    });
    const [upSeconds, downSeconds] = ['UP', 'DOWN'].map(
      (status) => statuses.filter((one) => one === status).length,
    );
    const unmeasuredSeconds = statuses.length - upSeconds - downSeconds;
    expect(uptimeOf(spans, from, from + length)).toMatchObject({ upSeconds, downSeconds, unmeasuredSeconds });
  });
  fc.assert(property, { seed: 7 });
});
