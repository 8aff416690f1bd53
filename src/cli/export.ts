import { createWriteStream } from 'node:fs';
import { pipeline } from 'node:stream/promises';
import { Command } from 'commander';
import type { App } from '../app.ts';
import { emailsCsv } from '../core/email-export.ts';
import { codeOf, SetupError } from '../model/errors.ts';
import { readEnvironment } from './environment.ts';
import { withApp } from './with-app.ts';

type Pieces = AsyncIterable<string> | Iterable<string>;

function kindCommand(name: string, description: string): Command {
  return new Command(name)
    .description(description)
    .option('--out <file>', 'write here, not to standard output');
}

/** `open` goes first, so that a refusal leaves an existing file alone. */
function writeOut(out: string | undefined, open: (app: App) => Promise<Pieces>): Promise<void> {
  return withApp(readEnvironment(), async (app, stop) => {
    const pieces = await open(app);
    try {
      await pipeline(pieces, out === undefined ? process.stdout : createWriteStream(out), { signal: stop });
    } catch (error) {
      // The reader, such as `head`, has had enough.
      if (codeOf(error) === 'EPIPE') return;
      if (stop.aborted) throw new SetupError('The export was stopped, and is not whole.');
      if (!(error instanceof Error && 'syscall' in error)) throw error;
      throw new SetupError(`Cannot write ${out ?? 'to standard output'}: ${error.message}.`);
    }
  });
}

const emails = kindCommand('emails', 'Write the validated email addresses as CSV.')
  .argument('[domain]', 'only those found on this domain')
  .action((domain: string | undefined, { out }: { out?: string }) =>
    writeOut(out, ({ store }) => emailsCsv(store, domain)),
  );

export const exportCommand = new Command('export')
  .description('Write stored results to a file.')
  .addCommand(emails);
