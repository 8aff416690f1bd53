import { expect, onTestFinished, test } from 'vitest';
import { domainPageMetrics } from '../../../src/datasources/tables/audits.ts';
import { domainWork } from '../../../src/datasources/tables/work.ts';
import { pageId } from '../../../src/model/target.ts';
import { htmlDocument, page, send } from '../../../testnet/handlers.ts';
import { WEBPAGETEST_FAULTS, WEBPAGETEST_KEY, WebPageTestServer } from '../../../testnet/webpagetest.ts';
import { Api, useApi } from '../../support/api.ts';
import { startServer } from '../../support/command.ts';
import { SLOW, freshStore } from '../../support/stores.ts';

const HTML = htmlDocument('Shop', '<h1>Shop</h1>');

async function ask(api, query, variables = {}) {
  const { data, errors } = await api.post(query, variables);
  expect(errors).toBeUndefined();
  return data;
}

async function request(api, input) {
  const mutation = 'mutation($input: ScanRequestInput!) { scanRequest(input: $input) { scan { id } } }';
  const { id } = (await ask(api, mutation, { input: { scanners: ['webpagetest'], ...input } })).scanRequest
    .scan;
  const steps = async () => {
    const { scan } = await ask(
      api,
      `{ scan(id: "${id}") { steps { scanner state outcome reasonCode reason } } }`,
    );
    return Object.fromEntries(scan.steps.map((step) => [step.scanner, step]));
  };
  return { id, steps, step: async () => (await steps()).webpagetest };
}

const world = useApi();

/** Each test has an instance and an app of its own. Only `pass` moves the runner on. */
async function open(domain, settings = {}) {
  world.net.add({ name: domain, handler: send(200, HTML) });
  const instance = await WebPageTestServer.start(world.net);
  const environment = {
    ...instance.environment,
    ...freshStore('sqlite'),
    BLUEFROG_WEBPAGETEST_POLL_SECONDS: '600',
    ...settings,
  };
  const app = await world.openApp(environment);
  onTestFinished(() => app.close().then(() => instance.close()));
  const api = new Api(await app.listen());
  const pass = async (seconds = 610) => {
    world.clock.advance({ seconds });
    await app.runner.runDue();
  };
  const start = async (input = {}) => {
    const scan = await request(api, { domain, ...input });
    await pass(5);
    return scan;
  };
  const read = async (fields) => (await ask(api, `{ domain(name: "${domain}") { ${fields} } }`)).domain;
  return { instance, app, api, pass, start, read, url: `https://${domain}/` };
}

test('a test is submitted once, polled only when due and without the site, and kept with its JSON', async () => {
  const { instance, app, api, pass, start, read, url } = await open('shop.test', {
    BLUEFROG_WEBPAGETEST_RUNS: '3',
  });
  instance.faults.set(url, WEBPAGETEST_FAULTS.queued);
  const scan = await start({ scanners: ['dns', 'webpagetest'] });
  expect(await scan.steps()).toMatchObject({
    probe: { outcome: 'OK' },
    dns: { outcome: 'OK' },
    webpagetest: { state: 'RUNNING', outcome: null },
  });
  expect((await read('checks { scanner outcome }')).checks).not.toContainEqual({
    scanner: 'webpagetest',
    outcome: expect.any(String),
  });

  const joiner = await request(await api.newMember(), { domain: 'shop.test' });
  await pass(60);
  expect(await joiner.steps()).toMatchObject({ probe: { outcome: 'OK' }, webpagetest: { state: 'RUNNING' } });
  expect(instance.tests).toMatchObject([{ polls: 0 }]);

  await instance.tests[0].view;
  world.net.requests = [];
  for (const fault of ['queued', 'overloaded', 'running']) {
    instance.faults.set(url, WEBPAGETEST_FAULTS[fault]);
    await pass();
    expect(await scan.step()).toMatchObject({ state: 'RUNNING' });
  }
  instance.faults.clear();
  await pass();
  expect([await scan.step(), await joiner.step()]).toMatchObject([{ outcome: 'OK' }, { outcome: 'OK' }]);
  expect(instance.tests).toMatchObject([{ polls: 4 }]);
  expect(world.net.requests).toEqual([]);

  const { id, view } = instance.tests[0];
  const { loadTime, TTFB, SpeedIndex } = await view;
  const { webPageTest, webPageTestHistory } = await read(`
    webPageTest { url testId runCount loadTimeMs timeToFirstByteMs transferBytes json { url } }
    webPageTestHistory { nodes { testId } }`);
  expect(webPageTest).toMatchObject({
    url,
    testId: id,
    runCount: 3,
    loadTimeMs: loadTime,
    timeToFirstByteMs: TTFB,
    transferBytes: HTML.length,
  });
  expect(webPageTestHistory.nodes).toEqual([{ testId: id }]);
  expect((await read('series(metric: WPT_TTFB_MS) { value }')).series).toContainEqual({ value: TTFB });
  expect(await (await fetch(new URL(webPageTest.json.url, api.url))).json()).toMatchObject({ data: { id } });
  expect(await app.store.getPartitions(domainPageMetrics, [{ domain: 'shop.test' }], 9)).toMatchObject([
    [{ url, wpt_load_time_ms: loadTime, wpt_ttfb_ms: TTFB, wpt_speed_index: SpeedIndex }],
  ]);
});

test("a page is tested by its own URL, and leaves the domain's result alone", async () => {
  const { instance, pass, start, read, url } = await open('paged.test');
  const scan = await start({ url: `${url}cart?a=1&runs=9` });
  await pass();
  expect(await scan.step()).toMatchObject({ outcome: 'OK' });
  expect(Object.fromEntries(instance.tests[0].form)).toMatchObject({
    url: `${url}cart?a=1&runs=9`,
    runs: '1',
  });
  expect(await read('webPageTest { testId }')).toEqual({ webPageTest: null });
});

test('refusals, failed tests and giving up each have their reason, and store nothing', async () => {
  const { instance, pass, start, read, url } = await open('faulty.test');
  const ending = async (seconds = 610) => {
    const scan = await start();
    await pass(seconds);
    const { outcome, reasonCode, reason } = await scan.step();
    return `${outcome} ${reasonCode} ${reason}`;
  };
  instance.faults.set(url, WEBPAGETEST_FAULTS.cancelled);
  expect(await ending()).toMatch(/^FAILED service-error .*cancelled/);
  instance.faults.set(url, WEBPAGETEST_FAULTS.queued);
  expect(await ending(3610)).toMatch(/^FAILED timeout .*60 minutes.*Waiting behind 3/);
  instance.faults.clear();
  const handler = (incoming, response) =>
    (incoming.headers['user-agent'].includes('PTST') ? send(403, '') : page('Shop'))(incoming, response);
  world.net.add({ name: 'faulty.test', handler });
  expect(await ending()).toMatch(/^FAILED service-error .*result 403/);
  instance.faults.set(url, WEBPAGETEST_FAULTS.lost);
  expect(await ending()).toMatch(/^FAILED service-error .*does not have the test/);
  instance.quota = 0;
  expect(await ending()).toMatch(/^BLOCKED service-refused .*remaining test balance/);
  expect(await read('webPageTest { testId }')).toEqual({ webPageTest: null });
});

test("a poll's Retry-After is obeyed", async () => {
  const { instance, pass, start, url } = await open('busy.test', {
    BLUEFROG_WEBPAGETEST_POLL_SECONDS: '200',
  });
  instance.faults.set(url, WEBPAGETEST_FAULTS.throttled);
  const scan = await start();
  await pass(210);
  instance.faults.clear();
  await pass(210);
  expect(instance.tests).toMatchObject([{ polls: 1 }]);
  await pass(400);
  expect(await scan.step()).toMatchObject({ outcome: 'OK' });
});

test('a wrong key is not repeated in the reason', async () => {
  const { start } = await open('keyed.test', { BLUEFROG_WEBPAGETEST_KEY: `${WEBPAGETEST_KEY}-old` });
  expect(await (await start()).step()).toMatchObject({
    outcome: 'BLOCKED',
    reason: 'WebPageTest did not take the test: Invalid API key: REDACTED',
  });
});

test('cancelling stops the polling, and a later request is a new test', async () => {
  const { instance, api, pass, start } = await open('cancelled.test');
  const scan = await start();
  await ask(api, `mutation { scanCancel(id: "${scan.id}") { scan { id } } }`);
  await pass();
  expect(await scan.step()).toMatchObject({ state: 'CANCELLED' });
  await start();
  expect(instance.tests).toMatchObject([{ polls: 0 }, { polls: 0 }]);
});

test.for([
  ['', [0, 0, 0]],
  ['48', [1, 1, 2]],
])(
  'with BLUEFROG_WEBPAGETEST_HOURS=%s, a tracked page has had %j tests day by day',
  async ([hours, counts]) => {
    const { instance, app, pass, url } = await open('tracked.test', { BLUEFROG_WEBPAGETEST_HOURS: hours });
    // The page alone: its domain would bring every other scanner along.
    await app.runner.reschedule(pageId(url, 'user'), async () => ({ refreshHours: 1, sponsor: 'user' }));
    for (const count of counts) {
      await pass(25 * 3600);
      await pass();
      expect(instance.tests.map(({ polls }) => polls)).toEqual(Array(count).fill(1));
    }
  },
);

test('without an instance it is skipped, with the remedy', async () => {
  const { start } = await open('plain.test', { BLUEFROG_WEBPAGETEST_URL: '' });
  expect(await (await start()).step()).toMatchObject({
    outcome: 'SKIPPED',
    reason: expect.stringContaining('BLUEFROG_WEBPAGETEST_URL'),
  });
});

test(
  'after kill -9, a known test is fetched and a half-submitted one fails, and neither is sent again',
  SLOW,
  async () => {
    const store = freshStore('sqlite');
    const { instance, app, api, pass } = await open('known.test', store);
    world.net.add({ name: 'half.test', handler: page('Half') });
    const poll = { BLUEFROG_WEBPAGETEST_POLL_SECONDS: '600', BLUEFROG_LOG_LEVEL: 'debug' };
    const server = await startServer({ ...world.environment, ...instance.environment, ...store, ...poll });
    const doomed = new Api(server.url);
    const known = await request(doomed, { domain: 'known.test' });
    const note = async () =>
      (await app.store.getMany(domainWork, [{ domain: 'known.test', lane: 'light' }]))[0].unfinished[0]?.note;
    await expect.poll(note).toContain('261225');
    instance.beforeAccepting = new Promise(() => {});
    const half = await request(doomed, { domain: 'half.test' });
    await expect.poll(() => instance.tests).toHaveLength(2);
    server.child.kill('SIGKILL');
    expect(JSON.stringify(await server.ended)).not.toContain(WEBPAGETEST_KEY);

    doomed.url = api.url;
    await pass();
    expect(await known.step()).toMatchObject({ outcome: 'OK' });
    expect(await half.step()).toMatchObject({ outcome: 'FAILED', reasonCode: 'interrupted' });
    expect(instance.tests).toHaveLength(2);
  },
);
