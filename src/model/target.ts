import { type DomainName, parseDomainName, splitName } from './domain-name.ts';
import { quote, Refusal } from './errors.ts';

/** What a visit scans: a domain, or one user's page. Work, checks, changes and history are kept under its id. */
export interface Target {
  id: string;
  /** For a page, the name of its host. */
  domain: DomainName;
  /** The page's URL; null for a domain. */
  page: string | null;
  /** Whose page it is. Two users never share one, since its history would tell each what the other watches. */
  userId: string | null;
}

export const MAX_URL_LENGTH = 2000;

/** Neither a name nor a normalised URL holds a space. */
export function pageId(url: string, userId: string): string {
  return `${url} ${userId}`;
}

export function isPageId(id: string): boolean {
  return id.includes(' ');
}

export function targetOf(id: string): Target {
  const [page = id, userId = null] = id.split(' ');
  return userId === null
    ? { id, domain: splitName(id), page: null, userId }
    : { id, domain: parseDomainName(page), page, userId };
}

/** Takes a URL as people paste it, or a path when `domain` is given. The page must be on that domain or under it. */
export function parsePageUrl(pasted: string, domain: string | null, field: string[]): string {
  const refuse = (problem: string): Refusal => new Refusal('INVALID', `${quote(pasted)} ${problem}.`, field);
  const text = pasted.trim();
  const isPath = /^\/(?!\/)/.test(text);
  if (isPath && domain === null) throw refuse('is a path; give the whole URL');
  const hasScheme = /^[a-z][a-z0-9+-]*:(?!\d)/i.test(text);
  const url = URL.parse(hasScheme ? text : `https://${isPath ? domain + text : text}`);
  if (url === null || !/^https?:$/.test(url.protocol)) throw refuse('is not an http or https URL');
  if (url.username || url.password)
    throw new Refusal('INVALID', 'A page URL cannot hold a user name or password.', field);
  // Only a fragment that an app routes by names another page.
  if (!/^#[/!]/.test(url.hash)) url.hash = '';
  url.hostname = url.hostname.replace(/\.$/, '');
  if (url.href.length > MAX_URL_LENGTH) throw refuse(`is longer than ${MAX_URL_LENGTH} characters`);
  const { name } = parseDomainName(url.hostname, field);
  if (domain !== null && !`.${name}`.endsWith(`.${domain}`)) throw refuse(`is not a page of ${domain}`);
  return url.href;
}
