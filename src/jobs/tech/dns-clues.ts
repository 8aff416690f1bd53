import type { Answer } from 'dns-packet';
import type { NamedValues } from '../../analysis/tech/subjects.ts';
import { txtBytes } from '../../analysis/zone-text.ts';
import { ScanFailure } from '../../model/outcome.ts';
import type { Visit } from '../scanner.ts';

const ZONE_TYPES = ['MX', 'TXT', 'NS', 'SOA'] as const;
const MAX_RECORDS_PER_TYPE = 100;

function textOf(answer: Answer): string {
  switch (answer.type) {
    case 'MX':
      return answer.data.exchange;
    case 'TXT':
      return txtBytes(answer.data).toString();
    case 'SOA':
      return `${answer.data.mname} ${answer.data.rname}`;
    case 'NS':
    case 'CNAME':
      return answer.data;
    default:
      return '';
  }
}

/** The records that rules read, and the types whose look-up failed. */
export async function dnsClues(
  { dns, domain, signal }: Visit,
  pageUrl: string,
): Promise<{ records: NamedValues; unanswered: string[] }> {
  const records: NamedValues = [];
  const unanswered: string[] = [];
  const ask = async (name: string, type: (typeof ZONE_TYPES)[number] | 'CNAME'): Promise<void> => {
    try {
      const { exists, answers } = await dns.query(name, type, signal);
      // The site has just answered, so a resolver that denies its name is wrong.
      if (!exists) unanswered.push(type);
      // Behind an alias, the records are those of the host's provider.
      const own = answers.filter((answer) => answer.type === type && answer.name.toLowerCase() === name);
      for (const text of own.map(textOf).sort().slice(0, MAX_RECORDS_PER_TYPE)) records.push([type, text]);
    } catch (error) {
      signal.throwIfAborted();
      if (!(error instanceof ScanFailure)) throw error;
      unanswered.push(type);
    }
  };
  const { hostname } = new URL(pageUrl);
  // The top of a zone cannot be an alias.
  const mayBeAlias = hostname.endsWith(`.${domain.parent ?? domain.name}`);
  await Promise.all([
    ...ZONE_TYPES.map((type) => ask(domain.name, type)),
    mayBeAlias && ask(hostname, 'CNAME'),
  ]);
  return { records, unanswered };
}
