import { rmSync } from 'node:fs';
import type { Browser } from 'puppeteer-core';
import { messageOf } from '../../../model/errors.ts';
import { ScanFailure } from '../../../model/outcome.ts';
import { launchChrome } from './launch.ts';
import type { TaskOrder, TaskReport } from './messages.ts';
import { REMOVAL } from './profile.ts';
import { supervise } from './supervise.ts';

function failureReport(error: unknown): TaskReport<never> {
  if (!(error instanceof ScanFailure))
    return { kind: 'fault', stack: (error instanceof Error && error.stack) || messageOf(error) };
  return { kind: 'failed', code: error.code, message: error.message, retryAfterMs: error.retryAfterMs };
}

/** In a task's process: runs `task` once with a browser of its own. The server then ends the process. */
export function serveBrowserTask<Input, Output>(
  task: (browser: Browser, input: Input) => Promise<Output>,
): void {
  const profile = process.argv[2];
  if (profile === undefined) throw new Error('A browser task is started by BrowserRunner');
  const orphaned = new AbortController();
  const report = (message: TaskReport<Output>): void => void process.send?.(message, () => undefined);

  const run = async ({ plan, input }: TaskOrder<Input>): Promise<Output> => {
    const browser = await launchChrome(plan, profile, orphaned.signal).catch((error: unknown) => {
      const detail = messageOf(error).replace(/\s+/g, ' ').slice(0, 300);
      const remedy = 'Run it by hand with --headless to see why, or name another in BLUEFROG_CHROME_PATH.';
      throw new ScanFailure('browser-failed', `${plan.chromePath} did not start (${detail}). ${remedy}`);
    });
    const pid = browser.process()?.pid;
    if (pid !== undefined) report({ kind: 'launched', pid });
    const crashed = new ScanFailure('browser-failed', 'The browser crashed.');
    browser.on('disconnected', () => report(failureReport(crashed)));
    await supervise(browser, plan.memoryMb, (failure) => report(failureReport(failure)));
    return task(browser, input);
  };

  // The server has died, so the tidying up falls to us.
  const abandon = (): void => {
    try {
      orphaned.abort();
      rmSync(profile, REMOVAL);
    } finally {
      process.exit(1);
    }
  };
  if (!process.connected) abandon();
  process.on('disconnect', abandon);
  // Lighthouse and Puppeteer drop promises when a page goes away under them. The task's own promise decides.
  process.on('unhandledRejection', () => undefined);
  process.once('message', (order: TaskOrder<Input>) => {
    run(order).then(
      (output) => report({ kind: 'done', output }),
      (error: unknown) => report(failureReport(error)),
    );
  });
}
