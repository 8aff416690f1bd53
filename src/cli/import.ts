import { Command } from 'commander';
import { domains } from './import/domains.ts';
import { businesses } from './import/businesses.ts';
import { suppressions } from './import/suppressions.ts';
import { toolResults } from './import/tool-results.ts';

export const importCommand = new Command('import')
  .description('Read a CSV or JSON file into the store.')
  .addCommand(domains)
  .addCommand(businesses)
  .addCommand(suppressions)
  .addCommand(toolResults);
