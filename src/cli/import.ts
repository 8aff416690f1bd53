import { Command } from 'commander';
import { toolResults } from './import/tool-results.ts';

export const importCommand = new Command('import')
  .description('Read a CSV or JSON file into the store.')
  .addCommand(toolResults);
