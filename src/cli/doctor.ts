import { Command } from 'commander';
import { diagnose } from '../app.ts';
import { SetupError } from '../model/errors.ts';
import { readSettings } from '../model/settings.ts';
import { readEnvironment } from './environment.ts';
import { printJson, table } from './output.ts';

export const doctor = new Command('doctor')
  .description('Check the settings and all that the server depends on. It changes nothing.')
  .option('--json', 'print JSON')
  .action(async ({ json }: { json?: boolean }) => {
    const results = await diagnose(readSettings(readEnvironment()));
    if (json) printJson(results);
    else console.log(table(results.map(({ level, name, detail }) => [level, name, detail])));
    const broken = results.filter(({ level }) => level === 'error').map(({ name }) => name);
    if (broken.length > 0) throw new SetupError(`These need attention: ${broken.join(', ')}.`);
  });
