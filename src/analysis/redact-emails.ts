import { domainToASCII } from 'node:url';

export const REDACTED = '[erased]';

const AT = /@|%40/g;
const LOCAL_CHARACTER = /[\p{L}\p{M}\p{N}._%+'-]/u;
const HOST = /^[\p{L}\p{M}\p{N}-]+(?:\.[\p{L}\p{M}\p{N}-]+)+/u;
// What can stand before an address and still look like part of it: a quote, an ellipsis, or an escape of a URL or of JSON.
const LEAD_IN = /^['.-]+|\.{2,}|%[0-9a-f]{2}|\\(?:u[0-9a-f]{4}|[nrt])/gi;
const MAX_LOCAL_LENGTH = 128;
const MAX_HOST_LENGTH = 254;

/** One spelling for each address, whatever its case and however its host is encoded. */
export function canonicalEmail(address: string): string {
  const text = address.normalize().toLowerCase();
  const at = text.lastIndexOf('@');
  const host = text.slice(at + 1).replace(/\.$/, '');
  return `${text.slice(0, at)}@${domainToASCII(host) || host}`;
}

/** Replaces the addresses that `isErased` picks. Each is judged whole: anna@x.de is not in jo.anna@x.de. */
export function redactEmails(text: string, isErased: (address: string) => boolean): string {
  if (!text.includes('@') && !text.includes('%40')) return text;
  // An address with rarer characters is known only where it stands alone.
  if (text.length <= MAX_HOST_LENGTH && isErased(text)) return REDACTED;
  let [redacted, done] = ['', 0];
  for (const { 0: sign, index: at } of text.matchAll(AT)) {
    const after = at + sign.length;
    const host = HOST.exec(text.slice(after, after + MAX_HOST_LENGTH))?.[0].replace(/-+$/, '');
    if (!host || at < done) continue;
    let from = at;
    while (from > Math.max(done, at - MAX_LOCAL_LENGTH) && LOCAL_CHARACTER.test(text.charAt(from - 1)))
      from--;
    const lead = text[from - 1] === '\\' ? from - 1 : from;
    const later = [...text.slice(lead, at).matchAll(LEAD_IN)].map(
      (found) => lead + found.index + found[0].length,
    );
    const start = [from, ...later].find((index) =>
      isErased(`${text.slice(index, at).replace(/%2b/gi, '+')}@${host}`),
    );
    if (start === undefined) continue;
    redacted += text.slice(done, start) + REDACTED;
    done = after + host.length;
  }
  return redacted + text.slice(done);
}
