// Runs in a process of its own. It only collects: the rules are matched in the analysis threads.
import { type Browser, type HTTPResponse, type Page, TimeoutError } from 'puppeteer-core';
import { MAX_HTML_LENGTH, type NamedValues, type Observed } from '../../analysis/tech/subjects.ts';
import { serveBrowserTask } from '../../datasources/net/browser/serve-task.ts';
import { untilAborted } from '../../model/abort.ts';
import { messageOf } from '../../model/errors.ts';
import { ScanFailure } from '../../model/outcome.ts';
import type { Probes } from '../tech/matching.ts';
import { type LivePage, readLivePage } from './live-page.ts';
import { watchPage } from './page-watch.ts';

export interface RenderOrder {
  url: string;
  probes: Probes;
}

export interface RenderedPage {
  html: string;
  observed: Observed;
  /** False when the page did not finish loading, or a script of its own did not arrive. */
  isWhole: boolean;
}

interface Traffic {
  document: HTTPResponse | null;
  scriptUrls: string[];
  scripts: string[];
  hosts: Set<string>;
  hasLostScript: boolean;
}

const LOAD_MS = 30_000;
const QUIET = { idleTime: 1000, timeout: 8000 };
const MAX_REQUESTS = 500;
const MAX_SCRIPTS = 20;
const MAX_SCRIPT_LENGTH = 500_000;
const MAX_VALUE_LENGTH = 2000;

function recordTraffic(page: Page): Traffic {
  const traffic: Traffic = {
    document: null,
    scriptUrls: [],
    scripts: [],
    hosts: new Set(),
    hasLostScript: false,
  };
  const isOwn = (url: string): boolean => URL.parse(url)?.host === URL.parse(page.url())?.host;
  // What an embedded frame loads is its vendor's choice, not the site's.
  page.on('request', (request) => {
    const [url, type] = [URL.parse(request.url()), request.resourceType()];
    if (request.frame() !== page.mainFrame() || !url?.hostname) return;
    if (type === 'script' && traffic.scriptUrls.length < MAX_REQUESTS)
      traffic.scriptUrls.push(url.href.slice(0, MAX_VALUE_LENGTH));
    if (['xhr', 'fetch', 'ping', 'eventsource'].includes(type) && traffic.hosts.size < MAX_REQUESTS)
      traffic.hosts.add(url.hostname);
  });
  page.on('requestfailed', (request) => {
    const isDropped = request.resourceType() === 'script' && request.response() === null;
    traffic.hasLostScript ||=
      isDropped && isOwn(request.url()) && request.failure()?.errorText !== 'net::ERR_ABORTED';
  });
  page.on('response', (response) => {
    if (response.frame() !== page.mainFrame()) return;
    if (response.request().isNavigationRequest()) traffic.document = response;
    // A vendor's script names many products that the site does not use.
    if (response.request().resourceType() !== 'script' || !isOwn(response.url())) return;
    traffic.hasLostScript ||= response.status() >= 500 || response.status() === 429;
    const keep = (text: string): unknown =>
      traffic.scripts.length < MAX_SCRIPTS && traffic.scripts.push(text.slice(0, MAX_SCRIPT_LENGTH));
    if (response.ok()) response.text().then(keep, () => undefined);
  });
  return traffic;
}

/** A page may send the browser on while it is being read. */
async function readSettled(page: Page, probes: Probes): Promise<LivePage> {
  for (let attempt = 1; ; attempt++) {
    await page.waitForNetworkIdle(QUIET).catch(() => undefined);
    try {
      return await page.evaluate(readLivePage, probes, MAX_HTML_LENGTH);
    } catch (error) {
      if (attempt === 3) throw failureOf(page.url(), 'could not be read', error);
    }
  }
}

function failureOf(url: string, problem: string, error: unknown): ScanFailure {
  const detail = messageOf(error).slice(0, 200);
  return new ScanFailure('browser-failed', `${url.slice(0, 200)} ${problem} in the browser (${detail}).`);
}

function accepted(url: string, document: HTTPResponse | null, page: Page): HTTPResponse {
  if (document === null) throw new ScanFailure('http-timeout', `${url} did not answer the browser in time.`);
  const status = document.status();
  if (status >= 400) {
    const code = [401, 403, 451].includes(status) ? 'access-denied' : 'http-error';
    throw new ScanFailure(code, `${url} answers the browser with HTTP ${status}.`);
  }
  if (!/^https?:/.test(page.url()))
    throw new ScanFailure('http-error', `${url} sends the browser to a page that does not load.`);
  return document;
}

async function collect(browser: Browser, page: Page, { url, probes }: RenderOrder): Promise<RenderedPage> {
  const traffic = recordTraffic(page);
  page.on('dialog', (dialog) => void dialog.dismiss());
  const hasLoaded = await page.goto(url, { timeout: LOAD_MS }).then(
    () => true,
    (error: unknown) => {
      if (error instanceof TimeoutError) return false;
      if (traffic.document) accepted(url, traffic.document, page);
      throw failureOf(url, 'did not load', error);
    },
  );
  if (!hasLoaded) accepted(url, traffic.document, page);
  const { html, css, globals, properties } = await readSettled(page, probes);
  const document = accepted(url, traffic.document, page);

  const host = `.${new URL(page.url()).hostname}`;
  const cookies: NamedValues = (await browser.cookies())
    .filter(({ domain }) => host.endsWith(domain.replace(/^\.?/, '.')))
    .map(({ name, value }) => [name.toLowerCase(), value]);
  const issuer = document.securityDetails()?.issuer();
  const observed: Observed = {
    url: page.url().slice(0, MAX_VALUE_LENGTH),
    texts: {
      css: [css],
      scripts: traffic.scripts,
      scriptSrc: traffic.scriptUrls,
      xhr: [...traffic.hosts],
      certIssuer: issuer ? [issuer] : [],
    },
    named: { headers: Object.entries(document.headers()), cookies, js: globals, property: properties },
  };
  return { html, observed, isWhole: hasLoaded && !traffic.hasLostScript };
}

serveBrowserTask(async (browser, order: RenderOrder) => {
  const page = await browser.newPage();
  return untilAborted(collect(browser, page, order), watchPage(page).refused);
});
