import { createContext, Script } from 'node:vm';
import { codeOf } from '../../model/errors.ts';
import type { Pattern } from './rules.ts';

/** A pattern, and a text that it may match. */
export interface Trial {
  pattern: Pattern;
  subject: string;
}

export interface Hit extends Trial {
  match: RegExpExecArray;
}

const SLICE_MS = 30;
const PAGE_BUDGET_MS = 1500;
/** Once this much is spent, slow patterns are given less, so that the rest still get their turn. */
const HURRY_AFTER_MS = 600;
const HURRIED_SLICE_MS = 4;

// A script's timeout is the only way to interrupt a native RegExp and keep the thread.
const context = createContext({ work: null });
const CALL_WORK = new Script('work()');

function finishesWithin(timeout: number, work: () => void): boolean {
  context.work = work;
  try {
    CALL_WORK.runInContext(context, { timeout });
    return true;
  } catch (error) {
    // A pattern that backtracks too deeply overflows its stack instead.
    if (codeOf(error) === 'ERR_SCRIPT_EXECUTION_TIMEOUT' || error instanceof RangeError) return false;
    throw error;
  } finally {
    context.work = null;
  }
}

function cpuMs(): number {
  const { user, system } = process.threadCpuUsage();
  return (user + system) / 1000;
}

/** Runs trials, short texts first, within a budget of CPU time. A pattern that cannot finish is given up alone. */
export function runTrials(trials: Trial[]): { hits: Hit[]; givenUp: Set<Pattern> } {
  const queue = trials.toSorted((a, b) => a.subject.length - b.subject.length);
  const hits: Hit[] = [];
  const givenUp = new Set<Pattern>();
  let next = 0;
  const work = (): void => {
    for (; next < queue.length; next++) {
      const { pattern, subject } = queue[next] as Trial;
      const match = givenUp.has(pattern) ? null : pattern.regex.exec(subject);
      if (match) hits.push({ pattern, subject, match });
    }
  };

  const start = cpuMs();
  // The timeout counts wall time, so on a busy machine a trial is tried again, for longer, until it has had its share.
  for (let spent = 0, patience = 1; spent < PAGE_BUDGET_MS;) {
    const first = next;
    const slice = spent < HURRY_AFTER_MS ? SLICE_MS : HURRIED_SLICE_MS;
    if (finishesWithin(slice * patience, work)) break;
    const used = cpuMs() - start - spent;
    spent += used;
    const stuck = next === first ? queue[next] : undefined;
    if (stuck && used >= slice * 0.75) givenUp.add(stuck.pattern);
    patience = stuck && !givenUp.has(stuck.pattern) ? Math.min(patience * 2, 64) : 1;
  }
  for (const { pattern } of queue.slice(next)) givenUp.add(pattern);
  return { hits, givenUp };
}
