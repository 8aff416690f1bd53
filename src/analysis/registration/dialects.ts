import { topLevelOf } from '../../model/registration.ts';
import type { DateOrder } from './dates.ts';

// What differs between registries' WHOIS servers. Most are known by their top-level domain, as hosts get renamed.

const DAY_FIRST = new Set(
  'bg bo fr hk il im lu ma mo nc pf pm pt re sm tf tn vn wf yt xn--j6w193g'.split(' '),
);
const MONTH_FIRST = new Set('cf gq tk'.split(' '));

const LEGACY_ENCODINGS = new Map([
  ['kg', 'windows-1251'],
  ['kr', 'euc-kr'],
  ['tr', 'iso-8859-9'],
  ['tw', 'big5'],
]);

/** Suffixes that are run apart from their top-level domain, whose registry would call their names free. */
export const OWN_WHOIS_SERVERS = new Map([
  ['ac.uk', 'whois.ja.net'],
  ['co.za', 'whois.registry.net.za'],
]);

export function dateOrderOf(name: string): DateOrder | null {
  const tld = topLevelOf(name);
  if (DAY_FIRST.has(tld)) return 'day-first';
  return MONTH_FIRST.has(tld) ? 'month-first' : null;
}

/** The line to send a registry for a name in punycode. */
export function registryQuery(server: string, name: string): string {
  // A bare name also matches Verisign's name server records.
  if (server.endsWith('.verisign-grs.com')) return `domain ${name}`;
  switch (topLevelOf(name)) {
    case 'de':
      return `-T dn,ace ${name}`;
    case 'dk':
      return `--charset=utf-8 ${name}`;
    case 'jp':
      return `${name}/e`;
    default:
      return name;
  }
}

/** WHOIS declares no encoding: UTF-8 if the bytes are that, or else the registry's older one. */
export function decodeWhois(bytes: Uint8Array, name: string): string {
  try {
    const text = new TextDecoder('utf-8', { fatal: true }).decode(bytes);
    return text.includes('\x1b$B') ? new TextDecoder('iso-2022-jp').decode(bytes) : text;
  } catch {
    return new TextDecoder(LEGACY_ENCODINGS.get(topLevelOf(name)) ?? 'windows-1252').decode(bytes);
  }
}
