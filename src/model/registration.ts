import { getDomain } from 'tldts';

export const REGISTRATION_PROTOCOLS = ['RDAP', 'WHOIS'] as const;
export type RegistrationProtocol = (typeof REGISTRATION_PROTOCOLS)[number];

export const EXPIRY_SOURCES = ['REGISTRY', 'REGISTRAR'] as const;
export type ExpirySource = (typeof EXPIRY_SOURCES)[number];

/** The name that a registry holds for a host. Private suffixes do not count: anna.github.io gives github.io. */
export function registeredName(host: string): string {
  return getDomain(host, { allowPrivateDomains: false, extractHostname: false, detectIp: false }) ?? host;
}

export function topLevelOf(name: string): string {
  return name.slice(name.lastIndexOf('.') + 1);
}

/** The name's suffixes, longest first: `co.uk`, then `uk`. */
export function suffixesOf(name: string): string[] {
  return name
    .split('.')
    .map((_, index, labels) => labels.slice(index).join('.'))
    .slice(1);
}
