import fc from 'fast-check';
import { expect, test } from 'vitest';
import { advance } from '../../../src/analysis/alerts/advance.ts';
import { chatBodyOf, headlineOf, textOf } from '../../../src/analysis/alerts/wording.ts';
import { parseRule } from '../../../src/core/alerts/rule-input.ts';
import { DAY_MS, MINUTE_MS } from '../../../src/model/clock.ts';

const START = Date.UTC(2030, 0, 1);

/** One target under one rule. Each look gives what was told, and checks that a rerun adds nothing. */
function watching(request) {
  const watch = {
    now: START,
    isStale: false,
    step: { troubles: [], baselines: {} },
    acknowledgedIds: new Set<string>(),
    acknowledge: () => watch.acknowledgedIds.add(watch.step.troubles[0].id),
    look(facts, afterMs = MINUTE_MS) {
      const now = (watch.now += afterMs);
      const situation = {
        ...{ now, seed: 'seed', domainName: 'shop.test', url: null, group: null, facts, mutedUntil: null },
        ...{
          rules: [parseRule(request)],
          foundAt: () => new Date(watch.isStale ? now - afterMs : now),
          retestMs: 0,
        },
        acknowledgedIds: watch.acknowledgedIds,
      };
      watch.step = advance(watch.step, situation);
      const { troubles, baselines } = watch.step;
      expect(advance(watch.step, situation)).toMatchObject({
        troubles,
        baselines,
        alerts: [],
        incidents: [],
        retests: [],
      });
      return watch.step.alerts.map(({ event, message }) => `${event} ${message}`);
    },
  };
  return watch;
}

test('alerts and recoveries take turns, and only two bad looks running open an incident', () => {
  const statuses = fc.array(fc.constantFrom('UP', 'DOWN', 'BLOCKED'), { maxLength: 20 });
  const property = fc.property(statuses, (looks) => {
    const watch = watching({ kind: 'DOWN' });
    let bad = 0;
    for (const site_status of looks) {
      const wasOpen = bad >= 2;
      bad = site_status === 'DOWN' ? bad + 1 : 0;
      const events = watch.look({ site_status }).map((line) => line.split(' ')[0]);
      expect(events).toEqual(bad === 2 ? ['OPENED'] : wasOpen && bad === 0 ? ['RECOVERED'] : []);
    }
  });
  fc.assert(property, { seed: 7, numRuns: 50 });
});

test('a site that stays down is re-tested after five minutes, then less often', () => {
  const watch = watching({ kind: 'DOWN' });
  const waitAfter = (ms) => {
    watch.look({ site_status: 'DOWN' }, ms);
    return (watch.step.wakeTimes[0] - watch.now) / MINUTE_MS;
  };
  watch.look({ site_status: 'DOWN' });
  expect([waitAfter(MINUTE_MS), waitAfter(119 * MINUTE_MS)]).toEqual([5, 30]);
  watch.isStale = true;
  waitAfter(30 * MINUTE_MS);
  expect(watch.step.retests).toEqual(['DOWN']);
});

test('a drop is measured from the score before it, and acknowledging accepts the new score', () => {
  const watch = watching({ kind: 'SCORE_DROP', threshold: 10, metric: 'DESKTOP_SEO_SCORE' });
  const look = (score) => watch.look({ desktop_seo_score: score });
  expect([95, 86, 60, 90, 80, null].flatMap(look)).toEqual([]);
  expect(look(79)).toEqual(['OPENED The desktop SEO score fell from 90 to 79.']);
  watch.acknowledge();
  expect(look(79)).toEqual([]);
  expect(watch.step.incidents).toMatchObject([{ ending: 'ACCEPTED' }]);
  expect([69, 69].flatMap(look)).toEqual(['OPENED The desktop SEO score fell from 79 to 69.']);
  expect(look(70)).toEqual(['RECOVERED The desktop SEO score is back at 70.']);
});

test('an expiry is told at each of its days until it is acknowledged, and so is the renewal', () => {
  const watch = watching({ kind: 'REGISTRATION_EXPIRING' });
  const facts = { registration_expires_at: new Date(START + 40 * DAY_MS) };
  expect(watch.look(facts, 0)).toEqual([]);
  expect(watch.step.wakeTimes).toEqual([START + 10 * DAY_MS]);
  expect([10, 1, 23].flatMap((days) => watch.look(facts, days * DAY_MS))).toEqual([
    'OPENED The registration expires within 30 days, on 2030-02-10.',
    'ESCALATED The registration expires within 7 days, on 2030-02-10.',
  ]);
  watch.acknowledge();
  expect([...watch.look(facts, 10 * DAY_MS), ...watch.look({})]).toEqual([]);
  expect(watch.look({ registration_expires_at: new Date('2031-02-10') })).toEqual([
    'RECOVERED The registration now runs until 2031-02-10.',
  ]);
});

test('name servers change neither by their order nor by going unanswered', () => {
  const watch = watching({ kind: 'NAME_SERVERS_CHANGED' });
  const look = (names) => watch.look({ dns_records: names.map((value) => ({ type: 'NS', value })) });
  expect([[], ['a', 'b'], ['b', 'A'], []].flatMap(look)).toEqual([]);
  expect([['c'], ['c'], ['d'], ['a', 'b']].flatMap(look)).toEqual([
    'OPENED The name servers changed from a, b to c.',
    'ESCALATED The name servers changed from a, b to d.',
    'RECOVERED The name servers are a, b again.',
  ]);
});

const tag = (more = {}) => ({
  ...{
    vendor: 'matomo',
    tagId: 'A-1',
    untouched: 'SILENT',
    accepted: 'HITS',
    rejected: 'SILENT',
    pageViews: 1,
  },
  ...more,
});
const pageWith = (tags, more = {}) => ({
  url: 'https://shop.test/',
  failure: null,
  doubt: null,
  banner: 'Own',
  tags,
  ...more,
});

test('a tag is lost only on a clear look at the page where it was', () => {
  const watch = watching({ kind: 'TAG_LOST' });
  const look = (tag_pages) => watch.look({ tag_pages });
  const inner = pageWith([tag({ vendor: 'till' })], { url: 'https://shop.test/thanks' });
  const unsure = [[pageWith([], { doubt: 'Slow.' })], [pageWith([tag({ tagId: null })])]];
  expect([[pageWith([tag()]), inner], ...unsure, [pageWith([tag()])]].flatMap(look)).toEqual([]);
  expect([[pageWith([])], unsure[0], [pageWith([tag()])]].flatMap(look)).toEqual([
    'OPENED Matomo A-1 is gone.',
    'RECOVERED Matomo A-1 is back.',
  ]);
});

test('a consent problem lasts until a clear look shows it gone', () => {
  const watch = watching({ kind: 'CONSENT_PROBLEM' });
  const look = (one) => watch.look({ tag_pages: [one] });
  expect(look(pageWith([tag({ rejected: 'HITS' })]))).toEqual([
    'OPENED Matomo A-1 sent hits after consent was refused.',
  ]);
  expect(look(pageWith([], { doubt: 'Slow.' }))).toEqual([]);
  expect(look(pageWith([tag()]))).toEqual(['RECOVERED Matomo A-1 no longer sends without consent.']);
});

test("a site's text starts no line, link or mention", () => {
  const pieces = fc.constantFrom(
    '<!channel>',
    '@here',
    '[a](b)',
    '\r\nBcc: x',
    '\u2028',
    '\u202e',
    '&',
    'é😀',
  );
  const property = fc.property(fc.array(pieces, { maxLength: 200 }), (parts) => {
    const message = {
      alerts: [{ event: 'OPENED', domainName: 'shop.test', url: null, message: parts.join('') }],
    };
    expect(headlineOf(message) + textOf(message)).not.toMatch(/[\r\n\u2028\u202e]/);
    expect(JSON.parse(chatBodyOf(message)).text).not.toMatch(/[<>]|@here|\]\(/);
  });
  fc.assert(property, { seed: 7, numRuns: 50 });
});

test('a long message says how many it leaves out', () => {
  const alerts = Array.from({ length: 300 }, (_, n) => ({
    event: 'OPENED',
    domainName: `${n}.test`,
    url: null,
    message: 'Down.',
  }));
  const lines = textOf({ alerts }).split('\n');
  expect([lines[0], lines.length, lines.at(-1)]).toEqual(['300 alerts for 300 sites', 52, 'And 250 more.']);
});
