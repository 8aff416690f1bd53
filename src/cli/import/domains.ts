import { Command } from 'commander';
import { FIRST_ADMIN } from '../../core/accounts.ts';
import type { DomainImport } from '../../core/discovery/import-domains.ts';
import { readEnvironment } from '../environment.ts';
import { wholeNumber } from '../run-command.ts';
import { withApp } from '../with-app.ts';
import { reportImport } from './report.ts';

export const domains = new Command('domains')
  .description('Add the domains in a list. A running server then scans them, after all that users track.')
  .argument('<file>', 'a plain list, CSV or JSON Lines, gzipped or not; - for standard input')
  .option('--column <name>', 'the column that holds the names, if it has no usual name')
  .option('--track-for <id or email>', 'track them for this user')
  .option('--group <group>', 'with --track-for: the group to put them in')
  .option('--refresh-hours <hours>', 'with --track-for: how often to scan them', wholeNumber)
  .option('--json', 'print JSON')
  .action((path: string, { json, ...request }: DomainImport & { json?: boolean }) =>
    withApp(readEnvironment(), async ({ core }, stop) => {
      const { importDomains } = await import('../../core/discovery/import-domains.ts');
      const source = path === '-' ? { bytes: process.stdin } : { path };
      await reportImport(importDomains(core, FIRST_ADMIN, source, request), stop, json, 'known');
    }),
  );
