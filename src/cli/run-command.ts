import { type Command, InvalidArgumentError } from 'commander';
import { messageOf, Refusal, SetupError } from '../model/errors.ts';

export function wholeNumber(text: string): number {
  if (!/^\d+$/.test(text)) throw new InvalidArgumentError('It must be a whole number.');
  return Number(text);
}

/** Runs a command line. A failure is one line and a non-zero exit; only our own faults add a stack. */
export async function runCommand(command: Command): Promise<void> {
  try {
    await command.parseAsync();
  } catch (error) {
    console.error(`bluefrog: ${messageOf(error)}`);
    if (!(error instanceof SetupError || error instanceof Refusal)) console.error(error);
    process.exit(1);
  }
}
