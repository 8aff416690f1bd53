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

/** One change for each type whose records differ, holding all its values, one to a line. */
export function recordChanges(previous: DnsRecord[], current: DnsRecord[]): Change[] {
  return DNS_RECORD_TYPES.flatMap((type) => {
    const [before, after] = [ofType(type, previous), ofType(type, current)];
    const [gone, added] = [missingFrom(after, before), missingFrom(before, after)];
    // A pool hands out a few of its addresses at a time. It has moved only when none stays.
    const isRotation = (type === 'A' || type === 'AAAA') && gone.length < before.length;
    if (isRotation || gone.length + added.length === 0) return [];
    return changed('dns', lines(before), lines(after), type);
  });
}
