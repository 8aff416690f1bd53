import { Command } from 'commander';
import { loadMove } from '../app.ts';
import { readSettings } from '../model/settings.ts';
import { readEnvironment } from './environment.ts';
import { printJson } from './output.ts';
import { supervise } from './supervise.ts';

export const copyToCassandra = new Command('copy-to-cassandra')
  .description('Copy the SQLite store into empty Cassandra keyspaces, and verify it. Stop the server first.')
  .option('--restart', 'throw an unfinished copy away, and do not go on with it')
  .option('--json', 'print JSON')
  .action(async ({ restart = false, json }: { restart?: boolean; json?: boolean }) => {
    const settings = readSettings(readEnvironment());
    const move = await loadMove();
    const copied = await move.copyToCassandra(settings, { ...supervise(), restart });
    if (json) return printJson(copied);
    console.log(`Copied and verified ${copied.rows} rows and ${copied.blobs} blobs.`);
    console.log('Set BLUEFROG_STORE=cassandra, and start the server. The SQLite data is still there.');
  });
