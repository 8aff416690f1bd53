import { createServer, get as httpGet, type IncomingMessage } from 'node:http';
import { get as httpsGet } from 'node:https';
import { buffer, text } from 'node:stream/consumers';
import { file, type Handler, htmlDocument, redirect, send } from './handlers.ts';
import { listen, type Listener, LOOPBACK } from './loopback.ts';
import type { Testnet } from './testnet.ts';

export const WEBPAGETEST_KEY = 'A.testnet-webpagetest-key';
const LOCATION = 'Testnet:Chrome';
const CONNECTION_FAILED = 12999;

function reply(statusCode: number, statusText: string, data?: object): Handler {
  return file('application/json', JSON.stringify({ statusCode, statusText, data }).replaceAll('/', '\\/'));
}

/** What a poll may be answered with in place of the result. */
export const WEBPAGETEST_FAULTS = {
  queued: reply(101, 'Waiting behind 3 other tests...'),
  running: reply(100, 'Test Started 4 seconds ago', { statusCode: 100 }),
  cancelled: reply(402, 'Test Cancelled'),
  lost: reply(400, 'Test not found'),
  overloaded: send(502, htmlDocument('502 Bad Gateway')),
  throttled: send(429, htmlDocument('429 Too Many Requests'), { 'retry-after': '600' }),
} satisfies Record<string, Handler>;

export interface SubmittedTest {
  id: string;
  form: URLSearchParams;
  polls: number;
  /** The first view, once the agent has loaded the page. */
  view: Promise<Record<string, number>>;
}

/** WebPageTest's API. Its agent times the document alone, and works the paint times out from that. */
export class WebPageTestServer {
  readonly tests: SubmittedTest[] = [];
  /** By the URL under test. */
  readonly faults = new Map<string, Handler>();
  /** Runs left to spend. */
  quota = Infinity;
  /** A submission is counted at once, and answered after this. */
  beforeAccepting: Promise<void> = Promise.resolve();
  readonly #net: Testnet;
  #listener: Listener | undefined;

  private constructor(net: Testnet) {
    this.#net = net;
  }

  static async start(net: Testnet): Promise<WebPageTestServer> {
    const standIn = new WebPageTestServer(net);
    const serve: Handler = (request, response) =>
      void standIn.#answer(request).then(
        (handler) => handler(request, response),
        () => response.destroy(),
      );
    standIn.#listener = await listen(createServer(serve));
    return standIn;
  }

  get environment(): Record<string, string> {
    return {
      BLUEFROG_WEBPAGETEST_URL: this.#base,
      BLUEFROG_WEBPAGETEST_KEY: WEBPAGETEST_KEY,
      BLUEFROG_WEBPAGETEST_LOCATION: `${LOCATION}.Cable`,
      BLUEFROG_WEBPAGETEST_POLL_SECONDS: '1',
    };
  }

  async close(): Promise<void> {
    await this.#listener?.close();
  }

  get #base(): string {
    return `http://${LOOPBACK}:${this.#listener?.port}`;
  }

  async #answer(request: IncomingMessage): Promise<Handler> {
    const { pathname, searchParams } = new URL(request.url ?? '', this.#base);
    if (pathname === '/jsonResult.php') return this.#result(searchParams.get('test'));
    if (pathname !== '/runtest.php') return send(404, htmlDocument('Not found'));
    const form = request.method === 'POST' ? new URLSearchParams(await text(request)) : searchParams;
    return this.#submit(form, String(request.headers['x-wpt-api-key'] ?? form.get('k') ?? ''));
  }

  async #submit(form: URLSearchParams, key: string): Promise<Handler> {
    const url = URL.parse(form.get('url') ?? '');
    const runs = Number(form.get('runs') ?? 1);
    if (key !== WEBPAGETEST_KEY) return reply(400, `Invalid API key: ${key}`);
    if (url === null) return reply(400, 'Invalid URL, please try submitting your test request again.');
    if (!(form.get('location') ?? LOCATION).startsWith(LOCATION))
      return reply(400, 'Invalid Location, please try submitting your test request again.');
    if (runs > this.quota)
      return reply(400, 'The test request will exceed the remaining test balance for the given API key');
    this.quota -= runs;
    const id = `261225_TN_${this.tests.length + 1}`;
    const view = this.#load(url).catch(() => ({ result: CONNECTION_FAILED, loadTime: 0, TTFB: -1 }));
    this.tests.push({ id, form, polls: 0, view });
    await this.beforeAccepting;
    const userUrl = `${this.#base}/result/${id}/`;
    if (form.get('f') !== 'json') return redirect(userUrl, 302);
    return reply(200, 'Ok', { testId: id, jsonUrl: `${this.#base}/jsonResult.php?test=${id}`, userUrl });
  }

  async #result(id: string | null): Promise<Handler> {
    const test = this.tests.find((candidate) => candidate.id === id);
    if (test === undefined) return WEBPAGETEST_FAULTS.lost;
    test.polls++;
    const url = test.form.get('url') ?? '';
    const fault = this.faults.get(url);
    if (fault) return fault;
    const firstView = await test.view;
    const runs = Array.from({ length: Number(test.form.get('runs') ?? 1) }, (_, index) => index + 1);
    const hasLoaded = firstView.result === 0;
    return reply(200, 'Test Complete', {
      id,
      url,
      summary: `${this.#base}/results.php?test=${id}`,
      location: LOCATION,
      connectivity: 'Cable',
      completed: Math.floor(Date.now() / 1000),
      successfulFVRuns: hasLoaded ? runs.length : 0,
      runs: Object.fromEntries(runs.map((run) => [run, { firstView }])),
      median: hasLoaded ? { firstView } : [],
    });
  }

  /** Whatever the URL names, it connects only to the testnet's own web servers. */
  async #load(url: URL): Promise<Record<string, number>> {
    const { ports, authority } = this.#net;
    const isSecure = url.protocol === 'https:';
    const options = {
      host: LOOPBACK,
      port: isSecure ? ports.https : ports.http,
      path: url.pathname + url.search,
      headers: { host: url.host, 'user-agent': 'Mozilla/5.0 PTST/testnet' },
      servername: url.hostname,
      ca: authority.rootPem,
      agent: false,
      signal: AbortSignal.timeout(30_000),
    };
    const start = performance.now();
    const elapsed = (): number => Math.ceil(performance.now() - start);
    const response = await new Promise<IncomingMessage>((resolve, reject) =>
      (isSecure ? httpsGet : httpGet)(options, resolve).on('error', reject),
    );
    const TTFB = elapsed();
    const { length: bytesIn } = await buffer(response);
    const loadTime = elapsed();
    const { statusCode = 0 } = response;
    // The real agent films at ten frames a second.
    const render = Math.ceil(loadTime / 100) * 100;
    return {
      result: statusCode >= 400 ? statusCode : 0,
      TTFB,
      loadTime,
      fullyLoaded: loadTime,
      render,
      SpeedIndex: render,
      firstContentfulPaint: render,
      'chromeUserTiming.LargestContentfulPaint': render,
      'chromeUserTiming.CumulativeLayoutShift': 0,
      TotalBlockingTime: 0,
      bytesIn,
      requestsFull: 1,
    };
  }
}
