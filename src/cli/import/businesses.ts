import { Command } from 'commander';
import { readEnvironment } from '../environment.ts';
import { withApp } from '../with-app.ts';
import { reportImport } from './report.ts';

export const businesses = new Command('businesses')
  .description('Store the listings that a Maps scraper wrote, and take in their domains.')
  .argument('<file>', 'CSV, JSON Lines or a JSON array, gzipped or not; - for standard input')
  .option('--query <text>', 'the search that found them, for rows that name none')
  .option('--json', 'print JSON')
  .action((path: string, { query, json }: { query?: string; json?: boolean }) =>
    withApp(readEnvironment(), async ({ core }, stop) => {
      const { importBusinesses } = await import('../../core/businesses/import.ts');
      const source = path === '-' ? { bytes: process.stdin } : { path };
      await reportImport(importBusinesses(core.listings, source, query ?? null), stop, json);
    }),
  );
