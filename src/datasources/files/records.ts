import { findHeader, readDelimited } from './delimited.ts';
import { readJson, withoutNotes } from './json.ts';
import type { Entry, Layout } from './layout.ts';
import { peek, type Source, textOf } from './text.ts';

const SNIFFED_LENGTH = 256 * 1024;

/**
 * Reads a table or JSON as people save it, in batches, holding little more than one batch at a time. A bad record
 * is a Reject. A fault that hides all that follows throws a Refusal, after the records before it.
 */
export async function* readRecords<Field extends string>(
  source: Source,
  layout: Layout<Field>,
): AsyncGenerator<Entry<Field>[]> {
  const text = textOf(source);
  try {
    const [first, pieces] = await peek(
      text,
      (start) => start.reduce((sum, { length }) => sum + length, 0) >= SNIFFED_LENGTH,
    );
    const start = first.join('').slice(0, SNIFFED_LENGTH);
    if (start.trim() === '' && start.length < SNIFFED_LENGTH) return;
    const bare = withoutNotes(start);
    // A title row may open with a bracket too.
    const isJson = /^\s*(?:\{\s*["'}]|\[\s*(?:[{["\]]|$))/.test(bare);
    const isOnePerLine = /^\s*\{.*(?:\}[ \t,]*(?:\n\s*\{|\s*$)|\n\{)/.test(bare);
    const batches = isJson
      ? readJson(pieces, layout, isOnePerLine)
      : readDelimited(pieces, findHeader(start, layout));
    for await (const batch of batches) if (batch.length > 0) yield batch;
  } finally {
    await text.return(null);
  }
}
