import { isIPv4, isIPv6 } from 'node:net';
import { domainToASCII } from 'node:url';

export interface Address {
  local: string;
  /** Lower-case ASCII, or an address literal in its brackets. */
  domain: string;
}

const MAX_LOCAL_BYTES = 64;
const MAX_ADDRESS_BYTES = 254;
// Beyond ASCII, RFC 6531 allows anything; what cannot be seen is an accident of pasting.
const ATOM = /^(?:[\w!#$%&'*+/=?^`{|}~-]|[^\p{ASCII}\p{C}\p{Z}])+$/u;
const QUOTED = /^"(?:[ !#-[\]-~]|\\[ -~])*"$/;
const LABEL = /^[a-z\d](?:[a-z\d-]{0,61}[a-z\d])?$/;

// prettier-ignore
const ROLES = new Set([
  'abuse', 'accounting', 'accounts', 'admin', 'administrator', 'billing', 'booking', 'bookings', 'bonjour', 'buchhaltung',
  'buero', 'careers', 'contact', 'contacto', 'contato', 'contatti', 'customercare', 'customerservice', 'datenschutz',
  'donotreply', 'dpo', 'enquiries', 'feedback', 'finance', 'hallo', 'hello', 'help', 'helpdesk', 'hi', 'hola', 'hostmaster',
  'hr', 'info', 'inquiries', 'jobs', 'kontakt', 'legal', 'mail', 'mailerdaemon', 'marketing', 'media', 'newsletter', 'noc',
  'noreply', 'office', 'orders', 'post', 'postmaster', 'press', 'presse', 'privacy', 'reception', 'reservas', 'reservations',
  'root', 'sales', 'security', 'service', 'shop', 'soporte', 'support', 'team', 'ventas', 'vertrieb', 'webmaster',
]);

export function isAscii(text: string): boolean {
  return /^\p{ASCII}*$/u.test(text);
}

function isLiteral(literal: string): boolean {
  if (!literal.startsWith('ipv6:')) return isIPv4(literal);
  const address = literal.slice('ipv6:'.length);
  const groups = address.split(':').filter(Boolean).length + Number(address.includes('.'));
  // In SMTP, :: stands for two groups or more.
  return isIPv6(address) && !address.includes('%') && (!address.includes('::') || groups <= 6);
}

function domainOf(text: string): string | null {
  const lower = text.toLowerCase();
  if (/^\[[!-~]+\]$/.test(text)) return isLiteral(lower.slice(1, -1)) ? lower : null;
  // The URL parser would forgive tabs, line ends and percent signs.
  if (!/^(?:[a-z\d.-]|[^\p{ASCII}\p{C}\p{Z}])+$/u.test(lower)) return null;
  const ascii = isAscii(lower) ? lower : domainToASCII(text);
  return ascii.split('.').every((label) => LABEL.test(label)) ? ascii : null;
}

export function formatAddress({ local, domain }: Address): string {
  return `${local}@${domain}`;
}

/** An RFC 5321 mailbox, with the Unicode of RFC 6531: no comments, folding or obsolete forms. Else null. */
export function parseAddress(text: string): Address | null {
  const at = text.lastIndexOf('@');
  if (at < 1 || text.length > MAX_ADDRESS_BYTES) return null;
  const local = text.slice(0, at);
  if (!QUOTED.test(local) && !local.split('.').every((atom) => ATOM.test(atom))) return null;
  const domain = domainOf(text.slice(at + 1));
  if (domain === null || Buffer.byteLength(local) > MAX_LOCAL_BYTES) return null;
  return Buffer.byteLength(formatAddress({ local, domain })) > MAX_ADDRESS_BYTES ? null : { local, domain };
}

/** True for the address of a function, such as sales, and not of a person. */
export function isRole({ local }: Address): boolean {
  return ROLES.has(local.toLowerCase().replace(/\+.*|[._"-]/g, ''));
}
