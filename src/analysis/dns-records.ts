import type { Answer } from 'dns-packet';
import { DNS_RECORD_TYPES, type DnsRecord } from '../model/findings.ts';
import { MAX_VALUE_LENGTH, txtBytes, zoneText } from './zone-text.ts';

export const ASKED_TYPES = ['A', 'AAAA', 'CNAME', 'MX', 'NS', 'TXT', 'CAA', 'SOA'] as const;

/** The answer section of each look-up. DMARC's is that of TXT at `_dmarc`. */
export type AnswerSections = Record<(typeof ASKED_TYPES)[number] | 'DMARC', Answer[]>;

export interface Zone {
  records: DnsRecord[];
  spf: string | null;
  dmarc: string | null;
  acceptsMail: boolean;
}

export const MAX_RECORDS_PER_TYPE = 100;
const MAX_LENGTH_PER_TYPE = 32_768;
const MAX_ALIASES = 16;
const MAX_TTL = 2 ** 31 - 1;
const SPF = /^v=spf1(?: |$)/i;
const DMARC = /^v[ \t]*=[ \t]*DMARC1[ \t]*(?:;|$)/i;

function ownedBy(name: string, type: string, answers: Answer[]): Answer[] {
  return answers.filter((answer) => answer.type === type && answer.name.toLowerCase() === name);
}

/** The records that a client ends on: the name's own, or those at the end of its aliases. */
function resolved(name: string, type: string, answers: Answer[]): Answer[] {
  for (let hops = 0; hops <= MAX_ALIASES; hops++) {
    const own = ownedBy(name, type, answers);
    const [alias] = ownedBy(name, 'CNAME', answers);
    if (own.length > 0 || alias?.type !== 'CNAME') return own;
    name = alias.data.toLowerCase();
  }
  return [];
}

function textOf(answer: Answer): string {
  return answer.type === 'TXT' ? txtBytes(answer.data).toString() : '';
}

function inOrder(a: DnsRecord, b: DnsRecord): number {
  const byPreference = a.type === 'MX' ? parseInt(a.value) - parseInt(b.value) : 0;
  return byPreference || (a.value < b.value ? -1 : 1);
}

/** Sorted before it is capped, so that the resolver's order never decides what is kept. */
function recordSet(type: DnsRecord['type'], answers: Answer[]): DnsRecord[] {
  const byValue = new Map<string, DnsRecord>();
  for (const answer of answers) {
    const value = zoneText(answer);
    const ttl = 'ttl' in answer ? (answer.ttl ?? null) : null;
    // RFC 2181 reads a TTL with its top bit set as zero.
    if (value !== null) byValue.set(value, { type, value, ttl: (ttl ?? 0) > MAX_TTL ? 0 : ttl });
  }
  let length = 0;
  return [...byValue.values()]
    .sort(inOrder)
    .slice(0, MAX_RECORDS_PER_TYPE)
    .filter(({ value }) => (length += value.length) <= MAX_LENGTH_PER_TYPE);
}

function policyText(answers: Answer[]): string | null {
  return answers.map(textOf).sort()[0]?.slice(0, MAX_VALUE_LENGTH) ?? null;
}

/** A null MX (RFC 7505) refuses mail. With no MX at all, mail goes to the name's address (RFC 5321). */
function acceptsMail(name: string, sections: AnswerSections): boolean {
  const exchanges = resolved(name, 'MX', sections.MX);
  if (exchanges.length > 0) return exchanges.some((mx) => mx.type === 'MX' && mx.data.exchange !== '.');
  return (['A', 'AAAA'] as const).some((type) => resolved(name, type, sections[type]).length > 0);
}

/**
 * An alias owns only its CNAME: the rest of its answers are the target's records. What mail servers
 * conclude (SPF, DMARC, where mail goes) does follow aliases, as they do.
 */
export function readZone(name: string, sections: AnswerSections): Zone {
  const policies = {
    SPF: resolved(name, 'TXT', sections.TXT).filter((txt) => SPF.test(textOf(txt))),
    DMARC: resolved(`_dmarc.${name}`, 'TXT', sections.DMARC).filter((txt) => DMARC.test(textOf(txt))),
  };
  return {
    records: DNS_RECORD_TYPES.flatMap((type) =>
      recordSet(
        type,
        type === 'SPF' || type === 'DMARC' ? policies[type] : ownedBy(name, type, sections[type]),
      ),
    ),
    spf: policyText(policies.SPF),
    dmarc: policyText(policies.DMARC),
    acceptsMail: acceptsMail(name, sections),
  };
}

/** What a DMARC record asks for. Receivers ignore DMARC when a name has several records. */
export function dmarcPolicy(records: DnsRecord[]): 'none' | 'quarantine' | 'reject' | 'invalid' | 'missing' {
  const [first, second] = records.filter(({ type }) => type === 'DMARC');
  if (first === undefined) return 'missing';
  const asked = /;\s*p\s*=\s*(\w+)/i.exec(first.value)?.[1]?.toLowerCase();
  const policy = (['none', 'quarantine', 'reject'] as const).find((known) => known === asked);
  return second === undefined && policy ? policy : 'invalid';
}
