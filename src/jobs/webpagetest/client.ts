import type * as Replies from '../../analysis/webpagetest.ts';
import { retryAfterMs } from '../../datasources/net/pacer.ts';
import { ScanFailure } from '../../model/outcome.ts';
import { threadModule } from '../analysis-pool.ts';
import type { Visit } from '../scanner.ts';

const REPLIES = threadModule<typeof Replies>(import.meta.url, '../../analysis/webpagetest');
const TIMEOUT_SECONDS = 60;
const MAX_BYTES = 32 * 2 ** 20;
/** Leaves out each request's details, the console and the averages. */
const BRIEF = { requests: '0', average: '0', standard: '0', console: '0' };

/** A WebPageTest instance's API, for one visit. */
export class WebPageTestClient {
  readonly #visit: Visit;
  readonly #base: URL;

  constructor(visit: Visit, base: URL) {
    this.#visit = visit;
    this.#base = new URL(base.pathname.replace(/(?:\/runtest\.php)?\/?$/, '/'), base);
  }

  /** Spends quota, and so must not be repeated. Resolves to the test's id. */
  async submit(url: string): Promise<string> {
    const { analysis, settings, signal } = this.#visit;
    const { key, location, device, runs } = settings.webPageTest;
    const form = new URLSearchParams({
      url,
      f: 'json',
      runs: String(runs),
      fvonly: '1',
      private: '1',
      ...(location && { location }),
      ...(device === 'mobile' && { mobile: '1' }),
      // Older servers know no key header. In the body, it stays out of their access logs.
      ...(key && { k: key }),
    });
    const body = await this.#call(this.#urlOf('runtest.php', {}), form);
    const submission = await analysis.run(signal, REPLIES, 'readSubmission', body, key);
    if (submission.kind === 'failed') throw new ScanFailure(submission.code, submission.message);
    return submission.id;
  }

  /** Throws a ScanFailure only when the instance could not be asked. */
  async poll(id: string): Promise<Replies.TestState> {
    const { analysis, settings, signal } = this.#visit;
    const body = await this.#call(this.#urlOf('jsonResult.php', { test: id, ...BRIEF }));
    return analysis.run(signal, REPLIES, 'readTestState', body, settings.webPageTest.key);
  }

  resultPage(id: string): string {
    return this.#urlOf('results.php', { test: id }).href;
  }

  #urlOf(script: string, query: Record<string, string>): URL {
    return Object.assign(new URL(script, this.#base), { search: new URLSearchParams(query).toString() });
  }

  async #call(url: URL, form?: URLSearchParams): Promise<Uint8Array> {
    const { serviceClient, settings, signal } = this.#visit;
    const { key } = settings.webPageTest;
    const { status, headers, body } = await serviceClient.fetch(url, {
      signal,
      timeoutSeconds: TIMEOUT_SECONDS,
      maxBytes: MAX_BYTES,
      isTrusted: true,
      headers: {
        accept: 'application/json',
        ...(key && { 'x-wpt-api-key': key }),
        ...(form && { 'content-type': 'application/x-www-form-urlencoded' }),
      },
      body: form?.toString(),
    });
    if (status === 200) return body;
    const answers = `${url.host} answers with HTTP ${status}.`;
    if (status === 429) throw new ScanFailure('rate-limited', answers, retryAfterMs(headers['retry-after']));
    if (status === 401 || status === 403)
      throw new ScanFailure('service-refused', `${answers} Check BLUEFROG_WEBPAGETEST_KEY.`);
    throw new ScanFailure(
      'service-error',
      status < 500 ? `${answers} Check BLUEFROG_WEBPAGETEST_URL.` : answers,
    );
  }
}
