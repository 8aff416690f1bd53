import { readFile } from 'node:fs/promises';
import { basename, join } from 'node:path';
import { messageOf, SetupError } from '../../model/errors.ts';
import { forEachFew } from '../backup/files.ts';
import { TABLES } from '../tables/index.ts';
import type { Table } from '../tables/table.ts';
import type { Source, SourceRow } from './source.ts';
import type { Target } from './target.ts';

const PAGE_BLOBS = 50;

/** One pass over a table or the blobs, made a page at a time. */
export interface Step {
  name: string;
  /** The cursor is null at the start and at the end. `rows` counts the live rows that were verified. */
  advance(cursor: string | null): Promise<{ cursor: string | null; rows: number }>;
}

function mismatch(what: string, difference: string): SetupError {
  return new SetupError(
    `The copy is wrong at ${what}: ${difference}. Cassandra must not be used yet. Run this again with --restart.`,
  );
}

function rowName(table: Table, { cells }: SourceRow): string {
  return `${table.name} ${JSON.stringify(table.keyNames.map((name) => cells[name])).slice(0, 300)}`;
}

function copyTable(table: Table, source: Source, target: Target): Step {
  const write = (row: SourceRow): Promise<void> =>
    target.write(table, row).catch((error: unknown) => {
      throw new SetupError(
        `Cannot copy ${rowName(table, row)}: ${messageOf(error)}. Once that is mended, run this again to go on.`,
      );
    });
  return {
    name: `Copying ${table.name}`,
    async advance(after) {
      const { rows, cursor } = source.page(table, after);
      await Promise.all(rows.map(write));
      return { cursor, rows: 0 };
    },
  };
}

function verifyTable(table: Table, source: Source, target: Target): Step {
  const verify = async (row: SourceRow): Promise<void> => {
    const difference = await target.difference(table, row);
    if (difference !== null) throw mismatch(rowName(table, row), difference);
  };
  return {
    name: `Verifying ${table.name}`,
    async advance(after) {
      const { rows, cursor } = source.page(table, after);
      await Promise.all(rows.map(verify));
      return { cursor, rows: rows.filter(({ isLive }) => isLive).length };
    },
  };
}

/** Everything is copied, and only then read back. */
export function stepsOf(dataDir: string, blobPaths: string[], source: Source, target: Target): Step[] {
  const blobStep = (name: string, use: (digest: string, bytes: Buffer) => Promise<void>): Step => ({
    name,
    async advance(after) {
      const [start, end] = [Number(after), Number(after) + PAGE_BLOBS];
      await forEachFew(blobPaths.slice(start, end), async (path) =>
        use(basename(path), await readFile(join(dataDir, path))),
      );
      return { cursor: end < blobPaths.length ? String(end) : null, rows: 0 };
    },
  });
  return [
    ...TABLES.map((table) => copyTable(table, source, target)),
    blobStep('Copying blobs', (digest, bytes) => target.blobs.putByDigest(digest, bytes)),
    ...TABLES.map((table) => verifyTable(table, source, target)),
    blobStep('Verifying blobs', async (digest, bytes) => {
      const stored = await target.blobs.getByDigest(digest);
      if (stored === null) throw mismatch(`blob ${digest}`, 'it is missing');
      if (!bytes.equals(stored)) throw mismatch(`blob ${digest}`, 'its bytes differ');
    }),
  ];
}
