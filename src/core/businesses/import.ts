import { COLUMNS, readFileRow } from '../../analysis/businesses/file-row.ts';
import type { Reject } from '../../datasources/files/layout.ts';
import { readRecords } from '../../datasources/files/records.ts';
import type { Source } from '../../datasources/files/text.ts';
import type { Listing } from '../../model/business.ts';
import { Refusal } from '../../model/errors.ts';
import type { ListingWriter } from './writer.ts';

/** Stores a file's listings, and yields after each batch. `query` is for rows that have none. */
export async function* importBusinesses(
  writer: ListingWriter,
  source: Source,
  query: string | null,
): AsyncGenerator<{ added: number; replaced: number; rejects: Reject[] }> {
  for await (const entries of readRecords(source, { fields: COLUMNS, required: ['name', 'address'] })) {
    const listings: Listing[] = [];
    const rejects: Reject[] = [];
    const refusalOf = await writer.refuser();
    for (const entry of entries) {
      if (entry.problem !== null) {
        rejects.push(entry);
        continue;
      }
      try {
        const listing = readFileRow(entry.fields, query);
        const erasure = refusalOf(listing);
        if (erasure) throw erasure;
        listings.push(listing);
      } catch (error) {
        if (!(error instanceof Refusal)) throw error;
        rejects.push({ line: entry.line, problem: error.message });
      }
    }
    const added = await writer.save('IMPORT', listings);
    yield { added, replaced: listings.length - added, rejects };
  }
}
