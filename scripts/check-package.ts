import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { Command, Option } from 'commander';
import { runCommand } from '../src/cli/run-command.ts';
import { messageOf, SetupError } from '../src/model/errors.ts';
import { checkDemo } from './package/demo.ts';
import { checkFiles, INSTALLS } from './package/installs.ts';

const command = new Command('npm run check:package --')
  .description('Install Blue Frog outside the checkout, from a tarball and from git, and run its demo.')
  .addOption(new Option('--only <route>', 'check one route').choices(Object.keys(INSTALLS)))
  .action(async ({ only }: { only?: string }) => {
    const failures: string[] = [];
    for (const [route, install] of Object.entries(INSTALLS)) {
      if (only !== undefined && route !== only) continue;
      const folder = await mkdtemp(join(tmpdir(), `bluefrog-${route}-`));
      try {
        console.error(`Installing from ${route}...`);
        const installed = await install(folder);
        checkFiles(installed);
        console.log(`${route}: ${await checkDemo(installed.command, folder)}`);
        await rm(folder, { recursive: true });
      } catch (error) {
        console.error(messageOf(error));
        failures.push(`The ${route} install failed, and is kept in ${folder}.`);
      }
    }
    if (failures.length > 0) throw new SetupError(failures.join(' '));
  });

await runCommand(command);
