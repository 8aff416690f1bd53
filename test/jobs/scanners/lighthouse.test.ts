import { afterEach, describe, expect, onTestFinished, test } from 'vitest';
import { FIRST_ADMIN } from '../../../src/core/accounts.ts';
import { domainPageMetrics } from '../../../src/datasources/tables/audits.ts';
import { lighthouseColumns } from '../../../src/datasources/tables/domain-columns/lighthouse.ts';
import { loadScanners } from '../../../src/jobs/catalogue.ts';
import lighthouse from '../../../src/jobs/scanners/lighthouse.ts';
import { readSettings } from '../../../src/model/settings.ts';
import { pageId } from '../../../src/model/target.ts';
import {
  endless,
  file,
  type Handler,
  htmlDocument,
  page,
  routes,
  send,
  silence,
} from '../../../testnet/handlers.ts';
import { Api, ADMIN_TOKEN } from '../../support/api.ts';
import { CHROME, openBrowser, useBrowserTraces, withChrome } from '../../support/chrome.ts';
import { QUICK_WATCH } from '../../support/tags.ts';
import { NO_BROWSER, useWorld } from '../../support/world.ts';
import { SLOW } from '../../support/stores.ts';

/** Welcomes the probe, and gives the browser something else. */
function forBrowsers(handler: Handler): Handler {
  return (request, response) =>
    (request.headers['user-agent']?.includes('Chrome/') ? handler : page('Welcome'))(request, response);
}

withChrome('an audit', () => {
  const world = useWorld({ ...CHROME, ...QUICK_WATCH });
  const traces = useBrowserTraces();
  const history = (domain: string) => world.app.store.getPartitions(domainPageMetrics, [{ domain }], 10);

  afterEach(() => expect.poll(traces.leftovers).toEqual([]));

  function audit(name: string, handler: Handler, app = world.app, more = {}) {
    world.net.add({ name, handler, ...more });
    return world.scan(name, 'lighthouse', app);
  }

  async function otherApp(settings = {}) {
    const app = await world.openApp(settings);
    onTestFinished(() => app.close());
    return app;
  }

  test('scores a page on both devices', { timeout: 300_000 }, async () => {
    const { step, facts } = await audit(
      'plain.test',
      routes({ '/': page('Plain', '<main><h1>Plain</h1></main>') }),
    );
    expect(step).toMatchObject({ outcome: 'OK' });
    expect(facts).toMatchObject({
      mobile_accessibility_score: 100,
      desktop_performance_score: expect.any(Number),
      desktop_seo_suggestions: 'Document does not have a meta description',
    });
    expect(await history('plain.test')).toMatchObject([[{ url: facts.lighthouse_url }]]);
  });

  test('that passes its deadline ends with a timeout', SLOW, async () => {
    const app = await otherApp({ BLUEFROG_LIGHTHOUSE_TIMEOUT_SECONDS: '8' });
    const { step, facts } = await audit('endless.test', forBrowsers(endless('<h1>Wait</h1>', '.', 200)), app);
    expect(step).toMatchObject({
      outcome: 'FAILED',
      reasonCode: 'timeout',
      reason: expect.stringContaining('8 s'),
    });
    expect(facts.mobile_performance_score).toBeNull();
  });

  test('that is cancelled takes its browser with it', SLOW, async () => {
    const asked = Promise.withResolvers<void>();
    const handler = forBrowsers((request, response) => (asked.resolve(), silence(request, response)));
    world.net.add({ name: 'cancelled.test', handler });
    const { core, runner } = world.app;
    const { id } = await core.scans.request(FIRST_ADMIN, 'cancelled.test', ['lighthouse']);
    const attending = runner.attendTo('cancelled.test');
    await asked.promise;
    expect(traces.profiles()).toHaveLength(1);
    await core.scans.cancel(FIRST_ADMIN, id);
    await attending;
    expect(await history('cancelled.test')).toEqual([[]]);
  });

  test(
    'fills every column for both devices, for a tracked page and a domain at once',
    { ...SLOW, timeout: 400_000 },
    async () => {
      const agents = new Set<string>();
      let mostBrowsers = 0;
      const home = page(
        'Good',
        '<main><h1>Good</h1></main>',
        '<meta name="description" content="A good page">',
      );
      const good: Handler = (request, response) => {
        agents.add(request.headers['user-agent']!);
        mostBrowsers = Math.max(mostBrowsers, traces.profiles().length);
        routes({ '/shop': home })(request, response);
      };
      const unused = Array.from({ length: 8000 }, (_, n) => `.unused-${n}{margin:${n}px}`).join('');
      const poor = routes({
        '/': page(
          'Poor',
          '<h1>Poor</h1><p style="color:#ddd">Pale</p><p style="color:#eee">Paler</p><input><select></select><input><label for="twice">A</label><label for="twice">B</label><input id="twice">',
          '<link rel="stylesheet" href="/big.css">',
        ),
        '/big.css': file('text/css', unused),
      });
      const other = await otherApp({ BLUEFROG_ADMIN_TOKEN: ADMIN_TOKEN });
      const api = new Api(await other.listen());
      const url = 'https://app.good.test/shop';
      world.net.add({ name: 'app.good.test', handler: good });
      await api.post(`mutation {
        domainTrack(input: { names: ["good.test"] }) { __typename }
        pageTrack(input: { domain: "good.test", urls: ["${url}"] }) { __typename }
      }`);
      const target = pageId(url, FIRST_ADMIN.id);
      await world.app.runner.attendTo(target);
      const { step, facts } = await audit('app.poor.test', poor, other, { certificate: false });
      const checks = async () =>
        (await api.post(`{ page(url: "${url}") { checks { scanner outcome } } }`)).data.page.checks;
      const scheduled = ['carbon', 'lighthouse', 'screenshot', 'tags'];
      await expect
        .poll(checks, { timeout: 300_000, interval: 500 })
        .toEqual(
          expect.arrayContaining(
            scheduled.map((scanner) => expect.objectContaining({ scanner, outcome: expect.any(String) })),
          ),
        );

      expect(step).toMatchObject({ outcome: 'OK' });
      expect(await checks()).toEqual(
        expect.arrayContaining(scheduled.map((scanner) => ({ scanner, outcome: 'OK' }))),
      );
      const [tracked] = await world.app.core.pages.facts([target], Object.keys(lighthouseColumns));
      expect(mostBrowsers).toBe(1);
      expect(Object.keys(lighthouseColumns).filter((column) => tracked[column] == null)).toEqual([]);
      expect(tracked).toMatchObject({
        lighthouse_url: url,
        mobile_accessibility_score: 100,
        desktop_seo_score: 100,
        mobile_seo_suggestions: '',
        color_contrast_issues: 0,
        form_accessibility_issues: 0,
      });
      expect([...agents].filter((agent) => !agent.includes('BlueFrog'))).toEqual([]);
      expect([...agents].join()).toMatch(/Android.*Macintosh/);

      expect(facts).toMatchObject({
        lighthouse_url: 'http://app.poor.test/',
        color_contrast_issues: 2,
        form_accessibility_issues: 3,
      });
      expect(facts.mobile_performance_suggestions).toMatch(/Render.blocking/);
      expect(facts.mobile_performance_suggestions).toMatch(/Reduce unused CSS \(.*KiB\)/);
      expect(facts.desktop_seo_suggestions).toBe('Document does not have a meta description');
      // Simulated times: the stylesheet alone takes a second longer on the phone's network.
      expect(facts.desktop_first_contentful_paint).toBeLessThan(facts.mobile_first_contentful_paint!);

      const [[row, ...more]] = await history('app.poor.test');
      expect(more).toEqual([]);
      expect(row).toMatchObject({
        url: 'http://app.poor.test/',
        lighthouse_fetch_time: expect.any(Date),
        mobile_performance_score: facts.mobile_performance_score,
      });
      const styles = row.desktop_request_breakdown.find(({ resourceType }) => resourceType === 'stylesheet')!;
      expect(styles.requestCount).toBe(1);
      expect(styles.transferBytes / unused.length).toBeCloseTo(1, 1);
      expect(await history('app.good.test')).toMatchObject([[{ url }]]);

      const { data } = await api.post(`{ domain(name: "app.poor.test") { lighthouse(device: DESKTOP) {
        runCount report { url } requestBreakdown { resourceType requestCount } suggestions { id category savingsBytes }
      } } }`);
      const { runCount, report, requestBreakdown, suggestions } = data.domain.lighthouse;
      expect(runCount).toBe(1);
      expect(requestBreakdown).toContainEqual({ resourceType: 'stylesheet', requestCount: 1 });
      expect(suggestions).toContainEqual({ id: 'label', category: 'ACCESSIBILITY', savingsBytes: null });
      expect(
        suggestions.find(({ id }) => id === 'unused-css-rules').savingsBytes / unused.length,
      ).toBeCloseTo(1, 1);
      const html = await (await fetch(new URL(report.url, api.url))).text();
      expect(/"formFactor":"(\w+)"/.exec(html)[1]).toBe('desktop');
      const browser = await openBrowser();
      const tab = await browser.newPage();
      await tab.goto(new URL(report.url, api.url).href);
      const shown = await tab.evaluate(
        async (api) => ({
          score: Number(document.querySelector('.lh-gauge__percentage').textContent),
          origin: window.origin,
          storage: await Promise.try(() => localStorage.length).catch(({ name }) => name),
          request: await fetch(`${api}/graphiql`, { mode: 'no-cors' }).then(
            () => 'sent',
            ({ name }) => name,
          ),
        }),
        api.url,
      );
      await browser.close();
      expect(shown).toEqual({
        score: facts.desktop_performance_score,
        origin: 'null',
        storage: 'SecurityError',
        request: 'TypeError',
      });
    },
  );

  test("of a page that never paints fails with Lighthouse's code, and stores no score", SLOW, async () => {
    const app = await otherApp({ BLUEFROG_PAGE_LOAD_SECONDS: '8' });
    const { step, facts } = await audit('faded.test', page('Faded', '<h1 style="opacity:0">Faded</h1>'), app);
    expect(step).toMatchObject({
      outcome: 'FAILED',
      reasonCode: 'lighthouse-error',
      reason: expect.stringContaining('NO_FCP'),
    });
    expect(facts.mobile_performance_score).toBeNull();
    expect(await history('faded.test')).toEqual([[]]);
  });

  test('of a challenge that only the browser is shown is blocked', SLOW, async () => {
    const challenge = send(200, htmlDocument('Just a moment...', 'Checking your browser'));
    const { step, facts } = await audit('guarded.test', forBrowsers(challenge));
    expect(step).toMatchObject({ outcome: 'BLOCKED', reasonCode: 'bot-challenge' });
    expect(facts).toMatchObject({ site_status: 'UP', mobile_seo_score: null });
  });
});

describe('without a browser', () => {
  const world = useWorld(NO_BROWSER);

  test('the scanner is skipped, with the remedy', async () => {
    world.net.add({ name: 'plain.test', handler: page('Plain') });
    expect((await world.scan('plain.test', 'lighthouse')).step).toMatchObject({
      outcome: 'SKIPPED',
      reasonCode: 'browser-missing',
      reason: expect.stringContaining('BLUEFROG_CHROME_PATH'),
    });
  });
});

test("the scanner's deadline allows for every run", async () => {
  const scanners = await loadScanners(readSettings({ BLUEFROG_LIGHTHOUSE_RUNS: '5' }));
  expect(scanners.find(({ name }) => name === 'lighthouse').timeoutSeconds).toBeGreaterThan(2 * 5 * 120);
});

test('a change is a known score that moved', () => {
  const unknown = Object.fromEntries(Object.keys(lighthouseColumns).map((column) => [column, null]));
  const before = {
    ...unknown,
    mobile_performance_score: 90,
    desktop_best_practices_score: 70,
    mobile_seo_score: 80,
  };
  const after = {
    ...before,
    mobile_performance_score: 0,
    desktop_best_practices_score: 75,
    mobile_seo_score: null,
  };
  expect(lighthouse.changes(before as never, { ...after, mobile_speed_index: 5 } as never)).toEqual([
    { kind: 'lighthouse-score', subject: 'mobile performance', before: '90', after: '0' },
    { kind: 'lighthouse-score', subject: 'desktop best-practices', before: '70', after: '75' },
  ]);
});
