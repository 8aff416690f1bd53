import type { Answer } from 'dns-packet';

export interface ZoneOptions {
  /** The DNS host's domain. */
  host: string;
  /** Mail servers in order of preference; `.` is a null MX. */
  mail?: string[];
  txt?: string[];
  dmarc?: string;
  caa?: boolean;
}

/** A sample site's records, beside the addresses that the testnet gives it. */
export function zone(name: string, { host, mail = [], txt = [], dmarc, caa }: ZoneOptions): Answer[] {
  const timers = { serial: 2026030101, refresh: 10800, retry: 3600, expire: 604800, minimum: 3600 };
  const records: Answer[] = [
    { name, type: 'SOA', ttl: 86400, data: { mname: `ns1.${host}`, rname: `hostmaster.${host}`, ...timers } },
    { name, type: 'NS', ttl: 86400, data: `ns1.${host}` },
    { name, type: 'NS', ttl: 86400, data: `ns2.${host}` },
  ];
  for (const [index, exchange] of mail.entries()) {
    const preference = exchange === '.' ? 0 : 10 * (index + 1);
    records.push({ name, type: 'MX', ttl: 3600, data: { preference, exchange } });
  }
  for (const data of txt) records.push({ name, type: 'TXT', ttl: 3600, data });
  if (dmarc) records.push({ name: `_dmarc.${name}`, type: 'TXT', ttl: 3600, data: dmarc });
  if (caa)
    records.push({ name, type: 'CAA', ttl: 3600, data: { tag: 'issue', value: 'testnet-trust.test' } });
  return records;
}
