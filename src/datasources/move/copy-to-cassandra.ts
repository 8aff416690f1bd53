import { resolve } from 'node:path';
import cassandra from 'cassandra-driver';
import { messageOf, SetupError } from '../../model/errors.ts';
import { explained, type Supervision } from '../backup/files.ts';
import { type CopyMark, readCopyMark, saveCopyMark } from '../cassandra/copy-mark.ts';
import { migrateCassandra } from '../cassandra/migrate.ts';
import { isPassingFault, Session } from '../cassandra/session.ts';
import type { StoreSettings } from '../open-store.ts';
import { listBlobs, refuseInUse, storedFormat } from '../sqlite/data-folder.ts';
import { sqliteFile } from '../sqlite/sqlite-store.ts';
import { migrateSqlite } from '../sqlite/migrate.ts';
import { fingerprintOf, Source } from './source.ts';
import { stepsOf } from './steps.ts';
import { Target } from './target.ts';

export interface CopyOptions extends Supervision {
  /** Throws an unfinished copy away. */
  restart: boolean;
}

export interface Copied {
  rows: number;
  blobs: number;
  wasResumed: boolean;
}

function sourceChanged(dataDir: string): SetupError {
  return new SetupError(
    `The data in ${dataDir} has changed, or been in use, since the copy began, so Cassandra may lack some of it. Stop all that uses the folder, and run this again with --restart.`,
  );
}

/** The mark to go on from: the stored one, or a new one on empty keyspaces. */
async function startingMark(
  session: Session,
  target: Target,
  source: string,
  restart: boolean,
): Promise<CopyMark> {
  const stored = await readCopyMark(session);
  if (stored && !restart) return stored;
  const mark: CopyMark = { source, done: [], step: null, cursor: null, rows: 0 };
  // Nothing else opens marked keyspaces, so all that they hold came from the copy.
  if (stored) {
    // No source matches this, so only another restart can follow one that was cut short.
    await saveCopyMark(session, { ...mark, source: '' });
    await target.empty();
  } else {
    const [used] = await target.tablesWithRows();
    if (used)
      throw new SetupError(
        `${session.nameOf(used)} holds data already, and was left untouched. The copy needs empty keyspaces: set BLUEFROG_CASSANDRA_KEYSPACE_PREFIX to use others.`,
      );
  }
  await saveCopyMark(session, mark);
  return mark;
}

async function copy(dataDir: string, session: Session, options: CopyOptions): Promise<Copied> {
  const { stop, progress, restart } = options;
  progress('Setting up the keyspaces');
  await migrateCassandra(session, false);
  progress('Reading the source');
  const fingerprint = await fingerprintOf(dataDir, stop);
  if (fingerprint === null) throw sourceChanged(dataDir);
  const target = new Target(session);
  const mark = await startingMark(session, target, fingerprint, restart);
  if (mark.source !== fingerprint) throw sourceChanged(dataDir);
  const wasResumed = mark.step !== null;

  const blobPaths = [...(await listBlobs(dataDir)).keys()];
  const source = new Source(dataDir);
  try {
    for (const step of stepsOf(dataDir, blobPaths, source, target)) {
      if (mark.step !== step.name && !mark.done.includes(step.name))
        Object.assign(mark, { step: step.name, cursor: null });
      for (let page = 1; !mark.done.includes(step.name); page++) {
        progress(`${step.name}, page ${page}`);
        stop.throwIfAborted();
        // A change is the cause of whatever else went wrong on this page.
        const { cursor, rows } = await step.advance(mark.cursor).finally(() => {
          if (source.hasChanged) throw sourceChanged(dataDir);
        });
        Object.assign(mark, { cursor, rows: mark.rows + rows });
        if (cursor === null) mark.done.push(step.name);
        await saveCopyMark(session, mark);
      }
    }
  } finally {
    source.close();
  }
  if ((await fingerprintOf(dataDir, stop)) !== fingerprint) throw sourceChanged(dataDir);
  await saveCopyMark(session, null);
  return { rows: mark.rows, blobs: blobPaths.length, wasResumed };
}

/** Copies the SQLite store into empty keyspaces and reads it all back. A second call goes on where one ended. */
export async function copyToCassandra(settings: StoreSettings, options: CopyOptions): Promise<Copied> {
  const dataDir = resolve(settings.dataDir);
  await storedFormat(dataDir);
  refuseInUse(dataDir);
  await migrateSqlite(sqliteFile(dataDir), false);
  const session = await Session.connect(settings.cassandra);
  try {
    return await copy(dataDir, session, options);
  } catch (error) {
    if (error === options.stop.reason) throw new SetupError('Stopped. Run this again to go on.');
    if (isPassingFault(error) || error instanceof cassandra.errors.DriverError)
      throw new SetupError(`Cassandra failed: ${messageOf(error)}. Run this again to go on.`);
    throw explained(error, `Cannot read ${dataDir}`);
  } finally {
    await session.close();
  }
}
