import { cpus, totalmem } from 'node:os';
import { Command } from 'commander';
import { runCommand } from '../src/cli/run-command.ts';
import { api } from './api/command.ts';
import { browser } from './browser/command.ts';
import { scan } from './scan/command.ts';
import { classify } from './classify/command.ts';
import { dashboard } from './dashboard/command.ts';
import { importing } from './discovery/import.ts';
import { ingest } from './discovery/ingest.ts';
import { lighthouse } from './lighthouse/command.ts';
import { sweep } from './sweep/command.ts';
import { portfolio } from './portfolio/command.ts';
import { search } from './search/command.ts';
import { soak } from './soak/command.ts';
import { tech } from './tech/command.ts';

const program = new Command('npm run bench --')
  .description('Benchmarks, on loopback only. Each exits with 1 if it misses a target.')
  .addCommand(api)
  .addCommand(portfolio)
  .addCommand(dashboard)
  .addCommand(scan)
  .addCommand(sweep)
  .addCommand(browser)
  .addCommand(classify)
  .addCommand(tech)
  .addCommand(ingest)
  .addCommand(importing)
  .addCommand(lighthouse)
  .addCommand(search)
  .addCommand(soak)
  .hook('preAction', () => {
    const memory = Math.round(totalmem() / 2 ** 30);
    console.log(`${cpus().length} cores (${cpus()[0]?.model}), ${memory} GB, Node ${process.version}\n`);
  });

await runCommand(program);
