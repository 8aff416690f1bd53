import { randomBytes } from 'node:crypto';
import type { Socket } from 'node:net';
import { gzipSync } from 'node:zlib';
import { afterAll, expect, test } from 'vitest';
import { getRow } from '../../../src/datasources/store/rows.ts';
import { carbonAudits } from '../../../src/datasources/tables/audits.ts';
import { domainSearch } from '../../../src/datasources/tables/results.ts';
import { startGreenCheck } from '../../../testnet/green-check.ts';
import { file, type Handler, page, routes, send } from '../../../testnet/handlers.ts';
import { useApi } from '../../support/api.ts';
import { CHROME, withChrome } from '../../support/chrome.ts';
import { SLOW } from '../../support/stores.ts';

const directory = await startGreenCheck();
afterAll(() => directory.close());

const CARBON = `url transferBytes co2Grams rating model firstByteMs requestCount
  greenHosting greenProvider greenCheckProblem
  breakdown { resourceType party requestCount transferBytes } waterfall { url statusCode startMs endMs }`;

const noise = (bytes: number) => file('application/octet-stream', randomBytes(bytes));
/** Compresses to about 50 kB, a fourth of its size. */
const script = (code = '') =>
  file('text/javascript', gzipSync(`${code}//${randomBytes(43_000).toString('hex')}${' '.repeat(110_000)}`), {
    'content-encoding': 'gzip',
  });
const fetches = (path: string) => `fetch('${path}').then((reply) => reply.blob());`;

/** A JPEG's width and height, from its frame header. */
function sizeOf(jpeg: Buffer) {
  const frame = jpeg.indexOf(Buffer.from([0xff, 0xc0, 0x00, 0x11]));
  return [jpeg.readUInt16BE(frame + 7), jpeg.readUInt16BE(frame + 5)];
}

withChrome('carbon and screenshot', () => {
  const world = useApi({ ...CHROME, ...directory.environment });
  const name = 'heavy.test';
  const ask = async (query: string) => {
    const { data, errors } = await world.admin.post(query);
    expect(errors).toBeUndefined();
    return data;
  };
  const read = async (fields: string) => (await ask(`{ domain(name: "${name}") { ${fields} } }`)).domain;

  async function scan(target: string, scanners: string[]) {
    const input = `{ ${target}, scanners: ${JSON.stringify(scanners)} }`;
    const { id } = (await ask(`mutation { scanRequest(input: ${input}) { scan { id } } }`)).scanRequest.scan;
    world.app.runner.start();
    const steps = async () => (await ask(`{ scan(id: "${id}") { state steps { scanner outcome } } }`)).scan;
    await expect.poll(steps, { timeout: 200_000 }).toMatchObject({ state: 'FINISHED' });
    return Object.fromEntries((await steps()).steps.map(({ scanner, outcome }) => [scanner, outcome]));
  }

  /** What the servers wrote to the desktop browser, before encryption. */
  const sockets = new Set<Socket>();
  const navigations: string[] = [];
  const counted =
    (handler: Handler): Handler =>
    (request, response) => {
      const { 'user-agent': agent = '', 'sec-fetch-dest': destination } = request.headers;
      if (destination === 'document') navigations.push(agent);
      if (navigations.length === 1) sockets.add(request.socket);
      handler(request, response);
    };

  test('weigh what the servers sent, to frames and workers too, in a load shared with tech-browser', async () => {
    const body = `<script src="/app.js"></script><iframe src="https://widgets.test/frame"></iframe>`;
    const app = `new Worker('/worker.js'); new SharedWorker('/shared.js');
      navigator.serviceWorker.register('/service.js');
      window.jQuery = { fn: { jquery: '3.7.1' } };
      navigator.sendBeacon('https://www.google-analytics.com/g/collect?v=2&tid=G-ABCDEF1234&en=page_view');
      fetch('https://cdn.${name}/data', { mode: 'no-cors' });`;
    const handler = counted(
      routes({
        '/': page('Heavy', body),
        '/app.js': script(app),
        '/worker.js': script(fetches('/data?worker')),
        '/shared.js': script(fetches('/data?shared')),
        '/service.js': file(
          'text/javascript',
          `oninstall = (event) => event.waitUntil(caches.open('a').then((cache) => cache.add('/data?service')))`,
        ),
        '/frame': page('Frame', '<script src="/frame.js"></script>'),
        '/frame.js': script(),
        '/data': noise(200_000),
      }),
    );
    for (const host of [name, `cdn.${name}`, 'widgets.test', 'google-analytics.com'])
      world.net.add({ name: host, handler });

    const scanners = ['carbon', 'screenshot', 'tech-browser'];
    expect(await scan(`domain: "${name}"`, scanners)).toMatchObject({
      carbon: 'OK',
      screenshot: 'OK',
      'tech-browser': 'OK',
    });
    expect(navigations).toEqual([
      expect.stringMatching(/Linux x86_64.* Safari.*BlueFrog/),
      expect.stringMatching(/Android.* Mobile Safari.*BlueFrog/),
    ]);
    expect(world.net.requests.filter((url) => url.includes('google-analytics'))).toEqual([]);

    const { carbon, technologies } = await read(`carbon { ${CARBON} } technologies { name }`);
    const sent = [...sockets].reduce((sum, socket) => sum + socket.bytesWritten, 0);
    expect(sent).toBeGreaterThan(990_000);
    expect(Math.abs(carbon.transferBytes / sent - 1)).toBeLessThan(0.02);
    expect(carbon).toMatchObject({
      url: `https://${name}/`,
      co2Grams: expect.closeTo(carbon.transferBytes * 0.1482e-6, 6),
      rating: 'C',
      model: 'swd-v4',
      greenHosting: false,
      firstByteMs: expect.any(Number),
      requestCount: carbon.waterfall.length,
    });
    expect(carbon.breakdown[0]).toMatchObject({ resourceType: 'fetch', party: 'FIRST', requestCount: 4 });
    expect(carbon.breakdown).toContainEqual(
      expect.objectContaining({ resourceType: 'script', party: 'THIRD', requestCount: 1 }),
    );
    expect(carbon.waterfall[0]).toMatchObject({ url: `https://${name}/`, statusCode: 200, startMs: 0 });
    expect(technologies).toContainEqual({ name: 'jQuery' });

    const [rows] = await world.app.store.getPartitions(carbonAudits, [{ domain: name }], 10);
    expect(rows).toMatchObject([{ url: `https://${name}/`, bytes: carbon.transferBytes }]);
    expect((await getRow(world.app.store, domainSearch, { name }))!.carbon_tokens).toEqual([
      'carbon:c',
      'known:carbon',
    ]);
  });

  test.each([
    ['DESKTOP', [1350, 940]],
    ['MOBILE', [824, 1646]],
  ])('give a %s picture to download', async (device, size) => {
    const { screenshot, screenshotHistory } =
      await read(`screenshot(device: ${device}) { isComplete image { path } }
      screenshotHistory(device: ${device}) { nodes { url } }`);
    expect(screenshot.isComplete).toBe(true);
    expect(screenshotHistory.nodes).toEqual([{ url: `https://${name}/` }]);
    const reply = await fetch(world.admin.url + screenshot.image.path);
    expect(reply.headers.get('content-type')).toBe('image/jpeg');
    expect(sizeOf(Buffer.from(await reply.arrayBuffer()))).toEqual(size);
  });

  test('credit green hosting, keep it through an outage, and report the rating once', SLOW, async () => {
    directory.providers.set(name, 'Windmill Hosting');
    await scan(`domain: "${name}"`, ['carbon']);
    directory.faults.set(name, send(503, ''));
    await scan(`domain: "${name}"`, ['carbon']);
    const { carbonHistory } = await read('carbonHistory { nodes { rating greenHosting greenCheckProblem } }');
    expect(carbonHistory.nodes).toEqual([
      { rating: 'B', greenHosting: true, greenCheckProblem: expect.stringContaining('HTTP 503') },
      { rating: 'B', greenHosting: true, greenCheckProblem: null },
      { rating: 'C', greenHosting: false, greenCheckProblem: null },
    ]);
    expect((await world.changes(name)).filter(({ kind }) => kind === 'carbon-rating')).toMatchObject([
      { before: 'C', after: 'B' },
    ]);
  });

  test("keep a page's audit private, and do not know hosting that could not be checked", async () => {
    const url = 'https://pages.test/checkout';
    world.net.add({ name: 'pages.test', handler: page('Checkout') });
    directory.faults.set('pages.test', send(500, ''));
    expect(await scan(`domain: "pages.test", url: "${url}"`, ['carbon'])).toEqual({ carbon: 'OK' });
    expect((await ask(`{ page(url: "${url}") { carbon { url greenHosting } } }`)).page).toEqual({
      carbon: { url, greenHosting: null },
    });
    expect(
      (await world.app.store.getPartitions(carbonAudits, [{ domain: 'pages.test' }], 10)).flat(),
    ).toEqual([]);
  });

  test("give no figure when the page's own script is lost, and keep the last", async () => {
    const { rating } = (await read('carbon { rating }')).carbon;
    const handler = routes({
      '/': page('Heavy', '<script src="/app.js"></script>'),
      '/app.js': send(503, ''),
    });
    world.net.add({ name, handler });
    expect(await scan(`domain: "${name}"`, ['carbon'])).toMatchObject({ carbon: 'FAILED' });
    expect((await read('carbon { rating }')).carbon).toEqual({ rating });
  });
});

withChrome('carbon, without rules or a green check', () => {
  const world = useApi({ ...CHROME, BLUEFROG_TECH_RULES_DIR: '/nonexistent/rules' });

  test('is not failed by what fails tech-browser', async () => {
    world.net.add({ name: 'plain.test', handler: page('Plain') });
    await world.admin.post(
      'mutation { scanRequest(input: { domain: "plain.test", scanners: ["tech-browser"] }) { scan { id } } }',
    );
    const { step, facts } = await world.scan('plain.test', 'carbon');
    expect(step.outcome).toBe('OK');
    expect(facts).toMatchObject({
      carbon_rating: 'A+',
      carbon_green_hosting: null,
      carbon_green_problem: null,
    });
    const { data } = await world.admin.post(
      '{ domain(name: "plain.test") { checks { scanner reasonCode } } }',
    );
    expect(data.domain.checks).toContainEqual({ scanner: 'tech-browser', reasonCode: 'data-file' });
  });
});
