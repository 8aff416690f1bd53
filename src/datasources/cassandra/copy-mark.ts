import { SetupError } from '../../model/errors.ts';
import { META_TABLE } from '../store/format.ts';
import type { Session } from './session.ts';

/** Where a copy from SQLite stands. It is in the keyspace for as long as the copy is unfinished. */
export interface CopyMark {
  /** The fingerprint of the data folder. */
  source: string;
  /** Names the steps, which another release may order differently. */
  done: string[];
  step: string | null;
  cursor: string | null;
  rows: number;
}

const WHERE = "WHERE name = 'copy_from_sqlite'";

function metaTable(session: Session): string {
  return `${session.keyspace('domain_discovery')}.${META_TABLE}`;
}

export async function readCopyMark(session: Session): Promise<CopyMark | null> {
  const [row] = (await session.run(`SELECT value FROM ${metaTable(session)} ${WHERE}`)).rows;
  return row ? (JSON.parse(row.value as string) as CopyMark) : null;
}

export async function saveCopyMark(session: Session, mark: CopyMark | null): Promise<void> {
  if (mark === null) await session.run(`DELETE FROM ${metaTable(session)} ${WHERE}`);
  else await session.run(`UPDATE ${metaTable(session)} SET value = ? ${WHERE}`, [JSON.stringify(mark)]);
}

export async function refuseUnfinishedCopy(session: Session): Promise<void> {
  if ((await readCopyMark(session)) === null) return;
  throw new SetupError(
    `Keyspace ${session.keyspace('domain_discovery')} holds an unfinished copy from SQLite. Finish it with \`bluefrog copy-to-cassandra\`.`,
  );
}
