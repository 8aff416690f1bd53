import type { FileRecord, Layout, Reject } from '../../datasources/files/layout.ts';
import { readRecords } from '../../datasources/files/records.ts';
import type { Source } from '../../datasources/files/text.ts';
import { tryParseDomainName } from '../../model/domain-name.ts';
import { quote } from '../../model/errors.ts';

/** What a line gives as its name, which is yet to be checked. */
export interface Listed {
  line: number;
  host: string;
}

// prettier-ignore
const HEADERS = [
  'domain', 'domains', 'domain name', 'domain names', 'root domain', 'hostname', 'host', 'fqdn',
  'website', 'websites', 'website url', 'url', 'urls', 'homepage', 'site', 'origin', 'name',
];
const NUMBER = /^[\d.,'\s]+$/;
// Not a spreadsheet's error, such as #N/A or #REF!, nor a rank such as #12.
const COMMENT = /^#(?!(?:[A-Z][A-Z/0]+[!?]?|\d+)$)/;

function nameIn(cell: string): string | undefined {
  return cell.includes('.') && !NUMBER.test(cell)
    ? tryParseDomainName(cell.replace(/^\*\./, ''))?.name
    : undefined;
}

/** With no header, the name is in whichever cell holds one, so that a rank may come before or after it. */
function unlabelled({ line, others }: FileRecord<'domain'>): (Listed | Reject)[] {
  const all = others.map(([, value]) => String(value));
  if (COMMENT.test(all[0] ?? '')) return [];
  const cells = all.filter((cell) => !NUMBER.test(cell));
  if (cells.length === 0)
    return [{ line, problem: 'It holds only numbers or an IP address, and no domain name.' }];
  const named = cells.length > 1 ? cells.filter(nameIn) : [];
  if (new Set(named.map(nameIn)).size < 2) return [{ line, host: named[0] ?? cells[0] ?? '' }];
  const remedy = 'Give one name a line, or a header row that calls one column "domain".';
  return [{ line, problem: `It holds both ${named.slice(0, 2).map(quote).join(' and ')}. ${remedy}` }];
}

/** Reads a plain list, a table or JSON, in batches. `column` names the column, where it has no usual name. */
export async function* readDomainList(
  source: Source,
  column: string | null,
): AsyncGenerator<(Listed | Reject)[]> {
  const layout: Layout<'domain'> = {
    fields: { domain: column === null ? HEADERS : [column] },
    required: ['domain'],
    ...(column === null && { withoutHeader: { fields: [], isRecord: (cells) => cells.some(nameIn) } }),
  };
  const listedIn = (record: FileRecord<'domain'>): (Listed | Reject)[] => {
    const { line, fields, others, delimiter } = record;
    if (typeof fields.domain === 'string')
      return COMMENT.test(fields.domain) ? [] : [{ line, host: fields.domain }];
    if (fields.domain !== undefined) return [{ line, problem: 'Its domain is not text.' }];
    if (delimiter !== null && others.every(([name]) => /^column \d+$/.test(name))) return unlabelled(record);
    return [{ line, problem: `It has no ${column === null ? 'domain, host or url' : quote(column)}.` }];
  };
  for await (const entries of readRecords(source, layout))
    yield entries.flatMap((entry) => (entry.problem === null ? listedIn(entry) : [entry]));
}
