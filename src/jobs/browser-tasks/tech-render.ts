// Only collects: the rules are matched in the analysis threads.
import type { HTTPResponse, Page } from 'puppeteer-core';
import { MAX_HTML_LENGTH, type NamedValues, type Observed } from '../../analysis/tech/subjects.ts';
import type { Probes } from '../tech/matching.ts';
import { evaluateUnnoticed } from './evaluate.ts';
import { readLivePage } from './live-page.ts';
import { isOwn } from './open-page.ts';

export interface RenderedPage {
  html: string;
  observed: Observed;
}

interface Traffic {
  scriptUrls: string[];
  scripts: string[];
  hosts: Set<string>;
}

const MAX_REQUESTS = 500;
const MAX_SCRIPTS = 20;
const MAX_SCRIPT_LENGTH = 500_000;
const MAX_VALUE_LENGTH = 2000;

function recordTraffic(page: Page): Traffic {
  const traffic: Traffic = {
    scriptUrls: [],
    scripts: [],
    hosts: new Set(),
  };
  // What an embedded frame loads is its vendor's choice, not the site's.
  page.on('request', (request) => {
    const [url, type] = [URL.parse(request.url()), request.resourceType()];
    if (request.frame() !== page.mainFrame() || !url?.hostname) return;
    if (type === 'script' && traffic.scriptUrls.length < MAX_REQUESTS)
      traffic.scriptUrls.push(url.href.slice(0, MAX_VALUE_LENGTH));
    if (['xhr', 'fetch', 'ping', 'eventsource'].includes(type) && traffic.hosts.size < MAX_REQUESTS)
      traffic.hosts.add(url.hostname);
  });
  page.on('response', (response) => {
    if (response.frame() !== page.mainFrame()) return;
    // A vendor's script names many products that the site does not use.
    if (response.request().resourceType() !== 'script' || !isOwn(page, response.url())) return;
    const keep = (text: string): unknown =>
      traffic.scripts.length < MAX_SCRIPTS && traffic.scripts.push(text.slice(0, MAX_SCRIPT_LENGTH));
    if (response.ok()) response.text().then(keep, () => undefined);
  });
  return traffic;
}

/** Call before the page is opened, and what it gives once the page has settled. */
export function watchTechnologies(
  page: Page,
  probes: Probes,
): (document: HTTPResponse) => Promise<RenderedPage> {
  const traffic = recordTraffic(page);
  return async (document) => {
    const { html, css, globals, properties } = await evaluateUnnoticed(
      page,
      readLivePage,
      probes,
      MAX_HTML_LENGTH,
    );
    const host = `.${new URL(page.url()).hostname}`;
    const cookies: NamedValues = (await page.browserContext().cookies())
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
    return { html, observed };
  };
}
