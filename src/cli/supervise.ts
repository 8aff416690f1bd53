import { listenForSignals } from './with-app.ts';

const PROGRESS_MS = 2000;

/** For a long command that runs without the app: a signal asks it to stop, and a later one ends it. */
export function supervise(): { stop: AbortSignal; progress: (note: string) => void } {
  const { stop, hurry } = listenForSignals();
  hurry.addEventListener('abort', () => process.exit(1));
  let shownAt = -Infinity;
  const progress = (note: string): void => {
    if (performance.now() - shownAt < PROGRESS_MS) return;
    shownAt = performance.now();
    console.error(`${note}...`);
  };
  return { stop, progress };
}
