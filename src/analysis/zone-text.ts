import { createHash } from 'node:crypto';
import type { Answer, TxtData } from 'dns-packet';

/** A value is a clustering key, which Cassandra caps at 64 KB. */
export const MAX_VALUE_LENGTH = 4096;

function escapeByte(character: string): string {
  return `\\${String(character.charCodeAt(0)).padStart(3, '0')}`;
}

function quoted(bytes: Buffer): string {
  const escaped = bytes
    .toString('latin1')
    .replace(/["\\]/g, '\\$&')
    .replace(/[^\x20-\x7e]/g, escapeByte);
  if (escaped.length + 2 <= MAX_VALUE_LENGTH) return `"${escaped}"`;
  // The digest keeps apart values that differ only past the cut.
  const digest = createHash('sha256').update(bytes).digest('hex').slice(0, 16);
  const note = ` ; cut from ${bytes.length} bytes, sha256 ${digest}`;
  // The match ends on a whole escape.
  const start = /^(?:\\\d{3}|\\["\\]|[^\\])*/.exec(escaped.slice(0, MAX_VALUE_LENGTH - note.length - 2));
  return `"${start?.[0]}"${note}`;
}

function word(text: string): string {
  return Buffer.from(text.toLowerCase())
    .toString('latin1')
    .replace(/[^\x21-\x7e]|[";()]/g, escapeByte);
}

function absolute(name: string): string {
  return name === '.' ? name : `${word(name)}.`;
}

/** The strings of one TXT record, joined as SPF, DKIM and DMARC read them. */
export function txtBytes(data: TxtData): Buffer {
  return Buffer.concat([data].flat().map((part) => Buffer.from(part)));
}

/** A record's data as a zone file writes it, in ASCII. Null for a type that we do not keep. */
export function zoneText(answer: Answer): string | null {
  switch (answer.type) {
    case 'A':
    case 'AAAA':
      return answer.data;
    case 'CNAME':
    case 'NS':
      return absolute(answer.data);
    case 'MX':
      return `${answer.data.preference ?? 0} ${absolute(answer.data.exchange)}`;
    case 'TXT':
      return quoted(txtBytes(answer.data));
    case 'CAA': {
      const { flags = 0, tag, value } = answer.data;
      return `${flags} ${word(tag)} ${quoted(Buffer.from(value))}`;
    }
    case 'SOA': {
      const { mname, rname, serial, refresh, retry, expire, minimum } = answer.data;
      return [absolute(mname), absolute(rname), serial, refresh, retry, expire, minimum].join(' ');
    }
    default:
      return null;
  }
}
