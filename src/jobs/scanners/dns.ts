import { withLook } from '../../analysis/address-looks.ts';
import { isAddress, missingFrom, recordChanges } from '../../analysis/dns-changes.ts';
import { type AnswerSections, ASKED_TYPES, dmarcPolicy, readZone } from '../../analysis/dns-records.ts';
import { rowWrite, type RowWrite } from '../../core/finding.ts';
import type { DnsReply } from '../../datasources/net/dns-client.ts';
import { dnsRecords } from '../../datasources/tables/discovery.ts';
import { changed, type DnsRecord } from '../../model/findings.ts';
import { ScanFailure } from '../../model/outcome.ts';
import { token } from '../../model/search.ts';
import type { Scanner, Visit } from '../scanner.ts';

const MAX_NAME_LENGTH = 253;

/** NXDOMAIN that comes with an alias speaks of the alias's target. */
function deniesName({ exists, answers }: DnsReply): boolean {
  return !exists && !answers.some(({ type }) => type === 'CNAME');
}

async function dmarcAnswers({ dns, domain, signal }: Visit): Promise<DnsReply['answers']> {
  const name = `_dmarc.${domain.name}`;
  return name.length > MAX_NAME_LENGTH ? [] : (await dns.query(name, 'TXT', signal)).answers;
}

/** All the answers or none: a missing one would read as records that have gone. */
async function lookUp(visit: Visit): Promise<{ exists: boolean; sections: AnswerSections }> {
  const { dns, breaker, domain, signal } = visit;
  const [replies, DMARC] = await Promise.all([
    Promise.all(ASKED_TYPES.map((type) => dns.query(domain.name, type, signal))),
    dmarcAnswers(visit),
  ]);

  if (replies.some(({ exists }) => !exists) && (await breaker.blamesOwnNetwork(domain.name))) {
    const doubt = 'but most sites that were recently up cannot be reached either, so it may be cut off.';
    throw new ScanFailure('own-network', `The resolver answered NXDOMAIN for ${domain.name}, ${doubt}`);
  }
  const denied = ASKED_TYPES.filter((_, index) => replies[index] && deniesName(replies[index]));
  if (denied.length > 0 && replies.some(({ answers }) => answers.length > 0)) {
    throw new ScanFailure(
      'dns-failure',
      `The resolver has records for ${domain.name}, yet answered NXDOMAIN for ${denied.join(', ')}.`,
    );
  }
  const sections = Object.fromEntries(ASKED_TYPES.map((type, index) => [type, replies[index]?.answers]));
  return { exists: denied.length === 0, sections: { ...sections, DMARC } as AnswerSections };
}

function historyOf(domain: string, before: DnsRecord[], after: DnsRecord[], at: Date): RowWrite[] {
  const entry = ({ type, value, ttl }: DnsRecord, removed: boolean): RowWrite =>
    rowWrite(
      dnsRecords,
      { domain, record_type: type, record_value: value, scan_date: at },
      { ttl, record_class: 'IN', removed },
    );
  return [
    ...missingFrom(before, after).map((record) => entry(record, false)),
    ...missingFrom(after, before).map((record) => entry(record, true)),
  ];
}

const dns: Scanner<'dns'> = {
  name: 'dns',
  description:
    'Looks up A, AAAA, CNAME, MX, NS, TXT, CAA, SOA, SPF and DMARC records, and keeps their history.',
  lane: 'light',
  needs: [],
  floorHours: 1,
  untrackedHours: 720,
  timeoutSeconds: 30,

  async run(visit) {
    const { name } = visit.domain;
    const { exists, sections } = await lookUp(visit);
    const { records, spf, dmarc, acceptsMail } = readZone(name, sections);
    const facts = { dns_name_exists: exists, dns_records: records, spf, dmarc, accepts_mail: acceptsMail };
    const addresses = records.filter(isAddress).map(({ value }) => value);
    return {
      facts: { ...facts, dns_address_looks: withLook([], addresses) },
      carryOver: (previous) => ({
        ...facts,
        dns_address_looks: withLook(previous.dns_address_looks, addresses),
      }),
      rows: (previous, at) => historyOf(name, previous?.dns_records ?? [], records, at),
    };
  },

  changes: (previous, current) => [
    ...changed('dns-exists', previous.dns_name_exists, current.dns_name_exists),
    ...recordChanges(previous.dns_records, current.dns_records, previous.dns_address_looks),
    ...changed('accepts-mail', previous.accepts_mail, current.accepts_mail),
  ],

  searchValues({ dns_name_exists, dns_records, accepts_mail }) {
    if (dns_name_exists === null) return { dns_tokens: [] };
    const types = new Set(dns_records.map(({ type }) => type));
    return {
      dns_tokens: [
        ...['dns-exists', 'record', 'mail', 'dmarc'].map((kind) => token('known', kind)),
        token('dns-exists', String(dns_name_exists)),
        ...[...types].map((type) => token('record', type)),
        token('mail', String(accepts_mail)),
        token('dmarc', dmarcPolicy(dns_records)),
      ],
    };
  },
};

export default dns;
