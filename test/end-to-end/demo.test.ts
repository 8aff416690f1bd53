import { afterAll, expect, test } from 'vitest';
import { SAMPLE_NAMES } from '../../testnet/samples/index.ts';
import { EXAMPLES } from '../../src/server/graphiql/examples.ts';
import { MySitesDocument } from '../generated/operations.ts';
import { Api } from '../support/api.ts';
import { openBrowser, withChrome } from '../support/chrome.ts';
import { startServer } from '../support/command.ts';
import { NO_BROWSER } from '../support/world.ts';

const [SHOP] = SAMPLE_NAMES;

let demo, stopDemo;
const theDemo = () => (demo ??= startServer(NO_BROWSER, 'demo', (stop) => (stopDemo = stop)));
afterAll(() => stopDemo?.());

test("the demo scans its sample sites, and each of GraphiQL's examples works on it", async () => {
  const { url, token } = await theDemo();
  const api = new Api(url, token);
  const statuses = async () =>
    (await api.run(MySitesDocument)).viewer.trackedDomains.nodes.map(({ domain }) => domain.availability);
  await expect.poll(async () => (await statuses()).filter(Boolean)).toHaveLength(SAMPLE_NAMES.length);
  expect(new Set((await statuses()).map(({ status, isParked }) => (isParked ? 'parked' : status)))).toEqual(
    new Set(['UP', 'DOWN', 'BLOCKED', 'parked']),
  );

  const found = '{ domains(first: 100) { nodes { discovery { source } site { title } } } }';
  const scannedFrom = async () =>
    (await api.post(found)).data.domains.nodes.flatMap(({ discovery, site }) =>
      site ? [discovery?.source] : [],
    );
  await expect.poll(scannedFrom).toEqual(expect.arrayContaining(['ct-log', 'new-domains']));

  const examples = EXAMPLES.replaceAll('example.com', SHOP);
  const names = [...examples.matchAll(/^ *(?:query|mutation|subscription) (\w+)/gm)].map(([, name]) => name);
  expect(names).toHaveLength(9);
  for (const name of names) {
    const { value } = await api.subscribe(examples, {}, name).next();
    expect(value.errors, name).toBeUndefined();
    expect(JSON.stringify(value.data), name).toMatch(
      /"(UP|QUEUED|RUNNING|FINISHED)"|"refreshHours":24|"is(Exact|Tracked)":true|"scanner":"probe","outcome":"OK"/,
    );
  }
});

withChrome('GraphiQL', () => {
  test('is signed in by the printed link, runs queries and subscriptions, and asks nothing of other hosts', async () => {
    const { url, link } = await theDemo();
    const browser = await openBrowser();
    const page = await browser.newPage();
    page.setDefaultTimeout(90_000);
    const problems = [];
    page.on('pageerror', (error) => problems.push(error.message));
    page.on(
      'request',
      (request) =>
        /^http/.test(request.url()) && !request.url().startsWith(url) && problems.push(request.url()),
    );

    await page.goto(link);
    expect(page.url()).not.toContain('token');
    const run = async (operation, expected) => {
      await page.waitForSelector('.graphiql-execute-button[aria-haspopup]');
      await page.click('.graphiql-execute-button');
      await page.locator(`[role=menuitem]::-p-text(${operation})`).click();
      await page.waitForFunction(
        (text) => document.querySelector('.result-window').innerText.includes(text),
        {},
        expected,
      );
    };
    await run('Track', 'trackedDomains');
    await run('Watch', 'domainUpdated');
    expect(await page.$eval('#sign-in', (form) => form.hidden)).toBe(true);
    expect(problems).toEqual([]);

    const stranger = await (await browser.createBrowserContext()).newPage();
    await stranger.goto(`${url}/graphiql#token=wrong`, { timeout: 90_000 });
    await stranger.waitForSelector('#sign-in ::-p-text(unknown or revoked)', { visible: true });
  });
});
