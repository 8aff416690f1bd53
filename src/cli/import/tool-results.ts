import { Command, Option } from 'commander';
import { FIRST_ADMIN } from '../../core/accounts.ts';
import type { ImportOptions } from '../../core/tool-results/import.ts';
import { forUser } from '../keys.ts';
import { reportImport } from './report.ts';

export const toolResults = new Command('tool-results')
  .description("Store other tools' results for one user. Each record has a url, and any values.")
  .argument('<file>', 'CSV, JSON Lines or a JSON array, gzipped or not; - for standard input')
  .option('--user <id or email>', 'whose results', FIRST_ADMIN.id)
  .option('--tool <name>', 'for records that name no tool')
  .option('--date <date>', 'for records that have no date (default: now)')
  .addOption(new Option('--dates <order>', 'how to read 01/02/2026').choices(['day-first', 'month-first']))
  .addOption(new Option('--decimal <mark>', 'how to read 1,234 and 1.234').choices(['point', 'comma']))
  .option('--json', 'print JSON')
  .action((path: string, { user, json, ...options }: ImportOptions & { user: string; json?: boolean }) =>
    forUser(user, async ({ core }, id, stop) => {
      const { importToolResults } = await import('../../core/tool-results/import.ts');
      const upload = core.toolResults.startUpload({ ...FIRST_ADMIN, id });
      const source = path === '-' ? { bytes: process.stdin } : { path };
      await reportImport(importToolResults(upload, source, options), stop, json);
    }),
  );
