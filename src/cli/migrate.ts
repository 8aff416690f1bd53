import { Command } from 'commander';
import { migrateStore } from '../app.ts';
import { readSettings } from '../model/settings.ts';
import { readEnvironment } from './environment.ts';
import { printJson } from './output.ts';

export const migrate = new Command('migrate')
  .description("Bring the store to this release's format. Every start does this too.")
  .option('--dry-run', 'print the statements, and change nothing')
  .option('--json', 'print JSON')
  .action(async ({ dryRun = false, json }: { dryRun?: boolean; json?: boolean }) => {
    const plan = await migrateStore(readSettings(readEnvironment()), { dryRun });
    const { storedVersion, version, statements } = plan;
    if (json) printJson(plan);
    else if (statements.length === 0) console.log(`The store is up to date, at format ${version}.`);
    else if (dryRun) console.log(statements.map((statement) => `${statement};`).join('\n'));
    else if (storedVersion === null) console.log(`Set up the store, at format ${version}.`);
    else console.log(`Brought the store from format ${storedVersion} to ${version}.`);
  });
