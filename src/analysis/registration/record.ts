import { domainToASCII } from 'node:url';
import { firstDistinct, tidy } from '../tidy.ts';

/** What one server says of a registered name. */
export interface RegistrationRecord {
  registrar: string | null;
  registrarIanaId: number | null;
  registeredAt: Date | null;
  changedAt: Date | null;
  expiresAt: Date | null;
  /** A date that the reply itself marks as the registrar's. */
  registrarExpiresAt: Date | null;
  statuses: string[];
  nameServers: string[];
  /** Where the registrar's own record is: a URL in RDAP, a host in WHOIS. Untrusted. */
  referral: string | null;
}

export const MAX_REGISTRAR_LENGTH = 200;
const MAX_STATUS_LENGTH = 60;
const MAX_LIST_LENGTH = 20;

/** Lower-case ASCII without a trailing dot; null for anything but a host name. */
export function hostName(text: string): string | null {
  if (text.length > 254 || /[\s/\\?#@:]/.test(text)) return null;
  const host = domainToASCII(text).replace(/\.$/, '');
  return host.length <= 253 && /^(?:[\w-]{1,63}\.)+[a-z][a-z\d-]{1,62}$/.test(host) ? host : null;
}

export function nameServerList(hosts: string[]): string[] {
  return firstDistinct(hosts.values().map(hostName), MAX_LIST_LENGTH).sort();
}

const EPP_STATUSES = [
  ...['client', 'server'].flatMap((side) => [
    `${side}Hold`,
    ...['Delete', 'Renew', 'Transfer', 'Update'].map((action) => `${side}${action}Prohibited`),
  ]),
  ...['Create', 'Delete', 'Renew', 'Restore', 'Transfer', 'Update'].map((action) => `pending${action}`),
  ...['add', 'autoRenew', 'redemption', 'renew', 'transfer'].map((period) => `${period}Period`),
];
// RDAP calls EPP's "ok" "active" (RFC 8056).
const EPP_SPELLINGS = new Map([
  ...EPP_STATUSES.map((status) => [status.toLowerCase(), status] as const),
  ['active', 'ok'],
]);

/** EPP's spelling where there is one, so that both protocols agree. Other statuses are in lower case. */
export function statusList(statuses: string[]): string[] {
  const spell = (status: string): string | null => {
    const text = tidy(status.toLowerCase(), MAX_STATUS_LENGTH);
    return text && (EPP_SPELLINGS.get(text.replace(/[ _-]/g, '')) ?? text);
  };
  return firstDistinct(statuses.values().map(spell), MAX_LIST_LENGTH).sort();
}

export function ianaId(text: string | undefined): number | null {
  return text !== undefined && /^[1-9]\d{0,7}$/.test(text) ? Number(text) : null;
}
