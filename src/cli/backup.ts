import { resolve } from 'node:path';
import { Command, Option } from 'commander';
import { loadBackups } from '../app.ts';
import { SetupError } from '../model/errors.ts';
import { readSettings } from '../model/settings.ts';
import { readEnvironment } from './environment.ts';
import { printJson } from './output.ts';
import { supervise } from './supervise.ts';

function sqliteFolder(): string {
  const { store, dataDir } = readSettings(readEnvironment());
  if (store === 'sqlite') return dataDir;
  throw new SetupError(
    'This is for SQLite, and BLUEFROG_STORE is cassandra. There, use `nodetool snapshot`.',
  );
}

function contents({ takenAt, blobs }: { takenAt: string; blobs: number }): string {
  return `the database as of ${takenAt}, and ${blobs} ${blobs === 1 ? 'blob' : 'blobs'}`;
}

export const backup = new Command('backup')
  .description('Back up the SQLite database and its blobs. The server may go on running.')
  .argument('<folder>', 'a folder that does not exist yet')
  .option('--json', 'print JSON')
  .action(async (folder: string, { json }: { json?: boolean }) => {
    const { backUp } = await loadBackups();
    const summary = await backUp(sqliteFolder(), folder, supervise());
    if (json) printJson(summary);
    else console.log(`Backed up ${contents(summary)}, to ${resolve(folder)}.`);
  });

interface RestoreOptions {
  check?: boolean;
  replace?: boolean;
  json?: boolean;
}

export const restore = new Command('restore')
  .description('Check a backup, and put it in BLUEFROG_DATA_DIR. Stop the server first.')
  .argument('<folder>', 'a folder that `backup` made')
  .option('--replace', 'if there is data already, set it aside in a subfolder')
  .addOption(new Option('--check', 'only check the backup').conflicts('replace'))
  .option('--json', 'print JSON')
  .action(async (folder: string, { check, replace = false, json }: RestoreOptions) => {
    const backups = await loadBackups();
    if (check) {
      const summary = await backups.checkBackup(folder, supervise());
      return json ? printJson(summary) : console.log(`The backup is whole: ${contents(summary)}.`);
    }
    const dataDir = sqliteFolder();
    const restored = await backups.restore(folder, dataDir, { ...supervise(), replace });
    if (json) return printJson(restored);
    console.log(`Restored ${contents(restored)}, into ${resolve(dataDir)}.`);
    if (restored.setAside) console.log(`The earlier data is in ${restored.setAside}, for you to delete.`);
  });
