import { isIP } from 'node:net';
import { domainToASCII, domainToUnicode } from 'node:url';
import { parse } from 'tldts';
import { quote, Refusal } from './errors.ts';

/** A normalised name: lower-case ASCII, with no scheme, path, port, trailing dot or leading `www.`. */
export interface DomainName {
  name: string;
  /** All before the suffix: `example` of example.co.uk, `app.client` of app.client.com. */
  label: string;
  tld: string;
  /** For a subdomain, its registrable domain. */
  parent: string | null;
}

const MAX_PASTED_LENGTH = 8192;
const MAX_NAME_LENGTH = 253;
const SCHEME = /^(?:[a-z][a-z0-9+.-]*:)?\/\//i;
// Underscores are against the host name rules, but live sites use them.
const LABEL = /^[a-z0-9_](?:[a-z0-9_-]{0,61}[a-z0-9_])?$/;
const WITH_PRIVATE = { allowPrivateDomains: true, extractHostname: false, detectIp: false };
const ICANN_ONLY = { ...WITH_PRIVATE, allowPrivateDomains: false };

/** The Public Suffix List's algorithm, private suffixes included. Null for a suffix or a malformed host. */
export function registrableDomain(host: string): string | null {
  if (host.split('.').includes('')) return null;
  return parse(host.toLowerCase(), WITH_PRIVATE).domain;
}

/** Splits a name that is already normalised. */
export function splitName(name: string): DomainName {
  const withPrivate = parse(name, WITH_PRIVATE);
  // A private suffix such as github.io is also a site, registered under its ICANN suffix.
  const { domain, publicSuffix } = withPrivate.domain === null ? parse(name, ICANN_ONLY) : withPrivate;
  const tld = publicSuffix ?? name;
  return { name, label: name.slice(0, -tld.length - 1), tld, parent: domain === name ? null : domain };
}

/** The name that a host belongs to for pacing and "same site": its registrable domain, or else itself. */
export function siteOf(host: string): string {
  return isIP(host.replace(/^\[|\]$/g, '')) ? host : (registrableDomain(host.replace(/\.$/, '')) ?? host);
}

export function unicodeName(name: string): string {
  return domainToUnicode(name) || name;
}

function hostOf(pasted: string): string {
  const [authority = ''] = pasted.replace(SCHEME, '').split(/[/\\?#]/, 1);
  const host = SCHEME.test(pasted) ? authority.slice(authority.lastIndexOf('@') + 1) : authority;
  return isIP(host) ? host : host.replace(/:\d*$/, '');
}

function withoutWww(name: string): string {
  const rest = name.slice('www.'.length);
  // In www.ck or www.gov.uk the www is the registered label itself.
  return name.startsWith('www.') && parse(rest, ICANN_ONLY).domain !== null ? withoutWww(rest) : name;
}

/** Takes a name as people paste it, or throws a Refusal that says what is wrong with `field`. */
export function parseDomainName(pasted: string, field: string[] | null = null): DomainName {
  const refuse = (problem: string): Refusal => new Refusal('INVALID', `${quote(pasted)} ${problem}.`, field);
  if (pasted.length > MAX_PASTED_LENGTH) throw refuse(`is longer than ${MAX_PASTED_LENGTH} characters`);
  const host = hostOf(pasted.replace(/[\u200b\u200e\u200f\u2060]/g, '').trim());
  if (host === '') throw refuse('holds no domain name');
  if (host.includes('@')) throw refuse('is an email address; give its domain');
  if (/[\s,;]/.test(host)) throw refuse('holds a space or separator; give one name at a time');

  const ascii = domainToASCII(host).replace(/\.$/, '');
  if (isIP(host) || isIP(ascii.replace(/^\[|\]$/g, ''))) throw refuse('is an IP address, not a domain name');
  if (ascii.length > MAX_NAME_LENGTH) throw refuse(`is longer than ${MAX_NAME_LENGTH} characters`);
  if (!ascii.split('.').every((label) => LABEL.test(label))) throw refuse('is not a valid domain name');
  if (parse(ascii, ICANN_ONLY).domain === null) {
    throw refuse('is a public suffix or a single label; give a name such as example.com');
  }
  return splitName(withoutWww(ascii));
}

export function tryParseDomainName(pasted: string): DomainName | null {
  try {
    return parseDomainName(pasted);
  } catch (error) {
    if (error instanceof Refusal) return null;
    throw error;
  }
}
