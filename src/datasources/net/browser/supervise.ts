import { readFile } from 'node:fs/promises';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Browser, CDPSession, Protocol } from 'puppeteer-core';
import { ScanFailure } from '../../../model/outcome.ts';
import { browserSession, ignoreGone } from './sessions.ts';

type Fail = (failure: ScanFailure) => void;

const MEMORY_EVERY_MS = 400;

function answerDialogs(session: CDPSession): void {
  session.on('Page.javascriptDialogOpening', ({ type }) => {
    // To refuse "Leave this page?" would keep the tab there.
    session.send('Page.handleJavaScriptDialog', { accept: type === 'beforeunload' }).catch(ignoreGone);
  });
}

/** Leaves out the program's own code, which all its processes share. */
async function ownMegabytes(pid: number): Promise<number> {
  const status = await readFile(`/proc/${pid}/status`, 'utf8').catch(() => '');
  const kilobytes = (name: string): number =>
    Number(new RegExp(`^${name}:\\s*(\\d+)`, 'm').exec(status)?.[1] ?? 0);
  return (kilobytes('VmRSS') - kilobytes('RssFile') + kilobytes('VmSwap')) / 1024;
}

/** V8 caps each heap, but not buffers, images or the number of workers. */
async function limitMemory(session: CDPSession, maxMegabytes: number, fail: Fail): Promise<void> {
  for (let used = 0; used <= maxMegabytes;) {
    await sleep(MEMORY_EVERY_MS);
    const { processInfo } = await session.send('SystemInfo.getProcessInfo');
    const sizes = await Promise.all(processInfo.map(({ id }) => ownMegabytes(id)));
    used = sizes.reduce((sum, size) => sum + size, 0);
  }
  const problem = `The page made the browser use over ${maxMegabytes} MB of memory`;
  fail(new ScanFailure('browser-failed', `${problem} (BLUEFROG_BROWSER_MEMORY_MB).`));
}

/** What every task needs, in every tab and context: no dialog, pop-up or download, and an end if a tab dies. */
export async function supervise(browser: Browser, maxMegabytes: number, fail: Fail): Promise<void> {
  const { session, connection } = await browserSession(browser);
  const tabs = new Set<string>();
  connection.on('sessionattached', answerDialogs);
  // The pop-up blocker lets through whatever follows a click, or a script that a task evaluates.
  browser.on('targetcreated', (target) => {
    if (target.opener()) target.page().then((page) => page?.close().catch(ignoreGone), ignoreGone);
  });
  session.on('Target.targetCreated', ({ targetInfo }: Protocol.Target.TargetCreatedEvent) => {
    const { type, targetId, openerId, browserContextId } = targetInfo;
    if (type !== 'page' || openerId) return;
    tabs.add(targetId);
    session.send('Browser.setDownloadBehavior', { behavior: 'deny', browserContextId }).catch(ignoreGone);
  });
  session.on('Target.targetCrashed', ({ targetId }) => {
    if (tabs.has(targetId))
      fail(new ScanFailure('browser-failed', 'The page crashed its tab. It may have run out of memory.'));
  });
  await session.send('Target.setDiscoverTargets', { discover: true });
  if (process.platform === 'linux') limitMemory(session, maxMegabytes, fail).catch(ignoreGone);
}
