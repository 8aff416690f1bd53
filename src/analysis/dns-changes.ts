import { hasMoved } from './address-looks.ts';
import { type Change, changed, DNS_RECORD_TYPES, type DnsRecord } from '../model/findings.ts';

/** The serial moves with every edit of a zone, and at some hosts by the hour, so it is set to 0. */
function withoutNoise(record: DnsRecord): DnsRecord {
  return record.type === 'SOA'
    ? { ...record, value: record.value.replace(/^(\S+ \S+) \d+/, '$1 0') }
    : record;
}

/** The records of `these` that `those` lack, whatever their TTLs and serials. */
export function missingFrom(those: DnsRecord[], these: DnsRecord[]): DnsRecord[] {
  const keyOf = ({ type, value }: DnsRecord): string => `${type} ${value}`;
  const known = new Set(those.map(withoutNoise).map(keyOf));
  return these.map(withoutNoise).filter((record) => !known.has(keyOf(record)));
}

function ofType(type: DnsRecord['type'], records: DnsRecord[]): DnsRecord[] {
  // An SPF record is also a TXT record, but its change is one event.
  const toldElsewhere = type === 'TXT' ? records.filter((record) => record.type === 'SPF') : [];
  return records.filter(
    (record) => record.type === type && !toldElsewhere.some(({ value }) => value === record.value),
  );
}

function lines(records: DnsRecord[]): string | null {
  return records.map(({ value }) => value).join('\n') || null;
}

export function isAddress({ type }: Pick<DnsRecord, 'type'>): boolean {
  return type === 'A' || type === 'AAAA';
}

/** One change for each type whose records differ, holding all its values, one to a line. */
export function recordChanges(previous: DnsRecord[], current: DnsRecord[], earlierLooks: string[]): Change[] {
  return DNS_RECORD_TYPES.flatMap((type) => {
    const [before, after] = [ofType(type, previous), ofType(type, current)];
    const [gone, added] = [missingFrom(after, before), missingFrom(before, after)];
    const values = after.map(({ value }) => value);
    const isRotation =
      isAddress({ type }) && before.length > 0 && after.length > 0 && !hasMoved(earlierLooks, values);
    if (isRotation || gone.length + added.length === 0) return [];
    return changed('dns', lines(before), lines(after), type);
  });
}
