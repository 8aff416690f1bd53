import { Command } from 'commander';
import { actingUser } from '../acting-user.ts';
import { readEnvironment } from '../environment.ts';
import { withApp } from '../with-app.ts';
import { reportImport } from './report.ts';

export const suppressions = new Command('suppressions')
  .description("Leave the domains in a list out of a user's searches, shortlists and exports.")
  .argument('<file>', 'a plain list, CSV or JSON Lines, gzipped or not; - for standard input')
  .option('--column <name>', 'the column that holds the names, if it has no usual name')
  .option('--user <id or email>', 'whose list it is, if not the first admin')
  .option('--json', 'print JSON')
  .action((path: string, { column, user, json }: { column?: string; user?: string; json?: boolean }) =>
    withApp(readEnvironment(), async ({ core }, stop) => {
      const { readDomainList } = await import('../../core/discovery/domain-list.ts');
      const viewer = await actingUser(core, user);
      const batches = readDomainList(path === '-' ? { bytes: process.stdin } : { path }, column ?? null);
      await reportImport(core.suppressions.import(viewer, batches), stop, json, 'known');
    }),
  );
