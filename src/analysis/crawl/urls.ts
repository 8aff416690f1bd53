import { withoutWww } from '../tidy.ts';

const MAX_SEGMENTS = 15;
const MAX_REPEATS = 2;
const NOISE = /^(?:utm_\w+|fbclid|gclid|msclkid|_ga|_gl|phpsessid|jsessionid|sessionid|replytocom)=/i;
const FILE =
  /\.(?:pdf|jpe?g|png|gif|svg|webp|avif|ico|zip|gz|dmg|exe|docx?|xlsx?|pptx?|csv|ics|vcf|mp[34]|mov|webm|css|js|xml)$/i;
// Cloudflare's links work only with its script, and the others act instead of showing.
const NOT_TO_FOLLOW =
  /\/cdn-cgi\/|[/?&=](?:add[-_]to[-_](?:cart|wishlist)|log-?out|sign-?out|remove_item)(?:$|[/?&=.])/i;

/** Without what only tells visitors apart, so that one page has one URL. */
export function crawlUrl({ origin, pathname, search }: URL): string {
  const query = search
    .slice(1)
    .split('&')
    .filter((part) => part !== '' && !NOISE.test(part));
  return (
    origin + pathname.replace(/;jsessionid=[^/]*/gi, '') + (query.length > 0 ? `?${query.join('&')}` : '')
  );
}

/** With or without `www.`, by either scheme. Another subdomain is another site. */
export function isOnHost(url: string, host: string): boolean {
  return withoutWww(new URL(url).host) === withoutWww(host);
}

/** Equal for the usual spellings of one page's address. */
export function pageIdentity(url: string): string {
  const { host, pathname, search } = new URL(url);
  const query = search.slice(1).split('&').sort().join('&');
  return `${withoutWww(host)}${pathname.replace(/\/(?:index\.(?:html?|php))?$/, '')}?${query}`;
}

/** Equal for the URLs that one calendar, pager or set of filters makes. */
export function shapeOf(url: string): string {
  const { pathname, search } = new URL(url);
  return pathname.replace(/\d+/g, '0') + (search === '' ? '' : '?');
}

/** As a relative link makes on a site that answers every path: /a/b/a/b/a/b. */
export function hasEndlessPath(url: string): boolean {
  const segments = new URL(url).pathname.split('/').filter(Boolean);
  // A date such as /01/01/01 repeats too.
  const isRepeated = (name: string): boolean =>
    /\D/.test(name) && segments.filter((other) => other === name).length > MAX_REPEATS;
  return segments.length > MAX_SEGMENTS || segments.some(isRepeated);
}

export function looksLikeFile(url: string): boolean {
  return FILE.test(new URL(url).pathname);
}

export function isSafeToFollow(url: string): boolean {
  const { pathname, search } = new URL(url);
  return !NOT_TO_FOLLOW.test(pathname + search);
}
