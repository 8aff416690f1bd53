import { Refusal, SetupError } from '../../model/errors.ts';
import { printable, printJson } from '../output.ts';

/** `Again` is the kind's word for a record that was there already. */
type Step<Again extends string> = Record<'added' | Again, number> & {
  rejects: { line: number; problem: string }[];
};

const PROGRESS_EVERY_MS = 5000;

/** Runs an import of any kind. Each reject goes to standard error as it is met, and any makes the command fail. */
export async function reportImport<Again extends string = 'replaced'>(
  steps: AsyncIterable<Step<NoInfer<Again>>>,
  stop: AbortSignal,
  json = false,
  again = 'replaced' as Again,
): Promise<void> {
  const totals = { added: 0, replaced: 0, rejected: 0 };
  const summary = (): string =>
    `${totals.added} added, ${totals.replaced} ${again}, ${totals.rejected} rejected`;
  let shownAt = performance.now();
  try {
    for await (const { added, [again]: replaced, rejects } of steps) {
      totals.added += added;
      totals.replaced += replaced;
      totals.rejected += rejects.length;
      for (const { line, problem } of rejects) console.error(`Line ${line}: ${printable(problem)}`);
      if (stop.aborted) throw new Refusal('INVALID', 'The import was stopped.');
      if (performance.now() - shownAt < PROGRESS_EVERY_MS) continue;
      shownAt = performance.now();
      console.error(`So far: ${summary()}.`);
    }
  } catch (error) {
    if (!(error instanceof Refusal) || totals.added + totals.replaced === 0) throw error;
    throw new SetupError(`${error.message} Before that: ${summary()}.`);
  }
  if (totals.added + totals.replaced + totals.rejected === 0)
    throw new SetupError('The file holds no records.');
  if (json) printJson({ added: totals.added, [again]: totals.replaced, rejected: totals.rejected });
  else console.log(`${summary()}.`);
  if (totals.rejected > 0) throw new SetupError('The lines above were rejected. Any others are stored.');
}
