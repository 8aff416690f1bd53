import { spawn } from 'node:child_process';
import { fileURLToPath } from 'node:url';
import { untilAborted } from '../../../model/abort.ts';
import { ScanFailure } from '../../../model/outcome.ts';
import type { TaskOrder, TaskReport } from './messages.ts';
import { reaperPrefix } from './reaper.ts';

const KEPT_STDERR = 2000;

/** All that is passed on, since the rest may hold secrets. */
const INHERITED =
  /^(?:PATH|TZ|NODE_COMPILE_CACHE|LD_LIBRARY_PATH|FONTCONFIG_(?:FILE|PATH)|CHROME_DEVEL_SANDBOX|SYSTEMROOT|SYSTEMDRIVE|WINDIR|LOCALAPPDATA|USERPROFILE)$/i;

function environment(profile: string): NodeJS.ProcessEnv {
  const inherited = Object.entries(process.env).filter(([name]) => INHERITED.test(name));
  return { ...Object.fromEntries(inherited), HOME: profile, TMPDIR: profile, TEMP: profile, TMP: profile };
}

function killBrowser(pid: number): void {
  try {
    // Puppeteer makes the browser the leader of a process group.
    process.kill(process.platform === 'win32' ? pid : -pid, 'SIGKILL');
  } catch {
    // It has gone already.
  }
}

/** Runs a task's module in a new process. However that goes, it settles only when the process and its browser have ended. */
export async function runTaskProcess<Input, Output>(
  entry: URL,
  profile: string,
  order: TaskOrder<Input>,
  signal: AbortSignal,
): Promise<Output> {
  signal.throwIfAborted();
  const reaper = reaperPrefix();
  const [program, ...args] = [...reaper, process.execPath, fileURLToPath(entry), profile];
  const child = spawn(program, args, {
    env: environment(profile),
    stdio: ['ignore', 'ignore', 'pipe', 'ipc'],
    serialization: 'advanced',
    // Out of reach of Ctrl-C, so that a shutdown can let the task finish.
    detached: true,
    windowsHide: true,
  });
  const { promise, resolve, reject } = Promise.withResolvers<Output>();
  const ended = Promise.withResolvers<void>();
  let browserPid: number | undefined;
  let stderr = '';

  child.on('error', (error) => {
    reject(new ScanFailure('browser-failed', `The browser's process could not start: ${error.message}.`));
    ended.resolve();
  });
  child.on('close', () => {
    const cause = /^(?:FATAL ERROR|\w*Error)\b.{0,200}/m.exec(stderr)?.[0] ?? 'it may have run out of memory';
    reject(new ScanFailure('browser-failed', `The process that drives the browser ended early (${cause}).`));
    ended.resolve();
  });
  child.stderr?.on('data', (chunk: Buffer) => (stderr = (stderr + chunk.toString()).slice(0, KEPT_STDERR)));
  child.on('message', (report: TaskReport<Output>) => {
    if (report.kind === 'launched') browserPid = report.pid;
    else if (report.kind === 'done') resolve(report.output);
    else if (report.kind === 'failed')
      reject(new ScanFailure(report.code, report.message, report.retryAfterMs));
    else reject(new Error(`A browser task crashed: ${report.stack}`));
  });

  try {
    if (child.pid !== undefined) child.send(order, () => undefined);
    return await untilAborted(promise, signal);
  } finally {
    if (reaper.length > 0) {
      child.kill('SIGTERM');
    } else {
      if (browserPid !== undefined) killBrowser(browserPid);
      child.kill('SIGKILL');
    }
    await ended.promise;
  }
}
