import { domainToASCII } from 'node:url';
import { parse } from 'tldts';
import { MAX_CONTACTS } from '../../model/contacts.ts';
import { firstDistinct, percentDecoded } from '../tidy.ts';
import type { PageOutline } from './outline.ts';

const MAX_CANDIDATES = 5000;
const MAX_LOCAL_LENGTH = 64;
const LOCAL_CHARACTER = /[\p{Script=Latin}\d._%+'-]/u;
const LOCAL_PART = /^[\p{L}\d_][\p{L}\d_%+'-]*(?:\.[\p{L}\d_%+'-]+)*$/u;
// One script at a time, because Chinese and Japanese text follows an address without a space.
const HOST = /[\p{Script=Latin}\d.-]{4,253}|[\p{Script=Cyrillic}\d.-]{4,253}/uy;
// Some file extensions are also top-level domains.
const FILE_NAME = /^\d+(?:\.\d+)?x\.|\.(?:png|jpe?g|gif|svg|webp|avif|ico|css|js|pdf|zip|mov|mp4|woff2?)$/;
const TELEMETRY = /^[\da-f]{24,}@|[@.](?:sentry\.io|wixpress\.com)$/;
const PLACEHOLDER =
  /^(?:you|your-?(?:name|email)|(?:john|jane)\.?doe|max\.mustermann|name|user(?:name)?|email)@(?:example|domain|email|company|beispiel)\.|@your-?(?:domain|company|site|website)\./;

const BRACKETED_AT = / ?[[({] ?(?:at|ät|@|arroba|arobase) ?[\])}] ?/gi;
const BRACKETED_DOT = / ?[[({] ?(?:dot|punkt|point|punto|\.) ?[\])}] ?/gi;
// A bare "at" is ordinary English, so it counts only when the dots are spelt out too.
const SPELT_OUT = / at ((?:[a-z\d-]{1,63} dot ){1,4}[a-z]{2,24})\b/gi;

function unmasked(text: string): string {
  return text
    .replace(BRACKETED_AT, '@')
    .replace(BRACKETED_DOT, '.')
    .replace(SPELT_OUT, (_, host: string) => `@${host.replace(/ dot /gi, '.')}`);
}

/** Cloudflare's email protection: hex bytes, each XORed with the first. */
function fromCloudflare(hex: string): string {
  const bytes = Buffer.from(hex.slice(0, 1024), 'hex');
  return Buffer.from(bytes.subarray(1).map((byte) => byte ^ (bytes[0] ?? 0))).toString();
}

function isMailHost(host: string): boolean {
  if (!host.split('.').every((label) => /^[a-z\d](?:[a-z\d-]{0,61}[a-z\d])?$/.test(label))) return false;
  const { isIcann, domain, publicSuffix } = parse(host);
  // Private networks and documentation use the reserved names.
  return domain !== null && (isIcann === true || publicSuffix === 'test' || publicSuffix === 'example');
}

function emailAround(text: string, at: number): string | null {
  let start = at;
  while (start > 0 && at - start <= MAX_LOCAL_LENGTH && LOCAL_CHARACTER.test(text.charAt(start - 1))) start--;
  if (at - start > MAX_LOCAL_LENGTH) return null;
  // Credentials or a path in a URL.
  if (/:\/\/\S*$/.test(text.slice(Math.max(0, start - 100), start))) return null;
  const local = text.slice(start, at).replace(/^.*\.\.|^[.'%+-]+/, '');
  HOST.lastIndex = at + 1;
  const [written = ''] = (HOST.exec(text)?.[0] ?? '').split('..');
  // In "a@b.com.Call us", the next sentence has lost its space.
  const host = domainToASCII(written.replace(/[.-]+$/, '').replace(/(?<=\.[a-z]{2,})\.\p{Lu}\p{Ll}+$/u, ''));
  if (!LOCAL_PART.test(local) || FILE_NAME.test(host) || !isMailHost(host)) return null;
  const email = `${local.toLowerCase()}@${host}`;
  return email.length > 254 || TELEMETRY.test(email) || PLACEHOLDER.test(email) ? null : email;
}

/** Works outwards from each `@`, so that long runs of letters cost nothing. */
function* emailsIn(text: string): Generator<string | null> {
  let tried = 0;
  for (let at = text.indexOf('@'); at >= 0 && tried++ < MAX_CANDIDATES; at = text.indexOf('@', at + 1))
    yield emailAround(text, at);
}

function recipientsOf(href: string): string[] {
  if (/^mailto:/i.test(href)) return href.slice('mailto:'.length).split('?', 1).map(percentDecoded);
  const hex = /\/cdn-cgi\/l\/email-protection#([\da-f]+)/i.exec(href)?.[1];
  return hex ? fromCloudflare(hex).split('?', 1).map(percentDecoded) : [];
}

/** Lower-case, with the host in ASCII. Scripts, comments and other attributes are never searched. */
export function emailsOf(page: PageOutline, declared: string[]): string[] {
  const sources = [
    ...page.anchors.flatMap(({ href }) => recipientsOf(href)),
    ...declared,
    ...page.cloudflareEmails.map(fromCloudflare),
    page.text,
  ];
  return firstDistinct(emailsIn(unmasked(sources.join('\n'))), MAX_CONTACTS.emails);
}
