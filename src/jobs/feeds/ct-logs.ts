import { setTimeout as sleep } from 'node:timers/promises';
import { isDeepStrictEqual } from 'node:util';
import { type CtLog, isChosen, matchesLog, readLogList } from '../../analysis/ct/log-list.ts';
import { HOUR_MS, SECOND_MS } from '../../model/clock.ts';
import { messageOf, quote } from '../../model/errors.ts';
import type { Job, JobRun } from '../background/job.ts';
import { Cursors } from './ct/cursors.ts';
import { backoffMs, Follower } from './ct/follower.ts';

const LIST_EVERY_MS = HOUR_MS;

async function chosenLogs(run: JobRun): Promise<CtLog[]> {
  const { listUrl, logs: choices } = run.settings.ct;
  const request = { signal: run.signal, timeoutSeconds: 30, maxBytes: 4 * 2 ** 20, isTrusted: true };
  const { status, body } = await run.serviceClient.fetch(listUrl, request);
  if (status !== 200) throw new Error(`${listUrl.host} answers with HTTP ${status}.`);
  const listed = readLogList(new TextDecoder().decode(body), run.clock.now());
  if (listed.length === 0) throw new Error(`The reply of ${listUrl.host} lists no usable log.`);
  for (const word of choices.map((choice) => choice.replace(/^-/, ''))) {
    if (!listed.some((log) => matchesLog(log, word)))
      run.noteError(`${quote(word)} in BLUEFROG_CT_LOGS matches none of the ${listed.length} usable logs.`);
  }
  return listed.filter((log) => isChosen(log, choices));
}

async function reconcile(run: JobRun, cursors: Cursors, followers: Map<string, Follower>): Promise<void> {
  const logs = (await chosenLogs(run)).filter(({ id, isClosed }) => !isClosed || cursors.of(id) !== null);
  const wanted = new Map(logs.map((log) => [log.id, log]));
  for (const [id, follower] of followers) {
    if (!follower.hasEnded && isDeepStrictEqual(follower.log, wanted.get(id))) continue;
    await follower.stop();
    followers.delete(id);
  }
  for (const [id, log] of wanted) if (!followers.has(id)) followers.set(id, new Follower(run, cursors, log));
}

async function followLogs(run: JobRun): Promise<void> {
  const { clock, signal } = run;
  const cursors = new Cursors(run);
  const followers = new Map<string, Follower>();
  const showLag = (): void => {
    const times = [...followers.values()].filter(({ hasEnded }) => !hasEnded).map(({ readUpTo }) => readUpTo);
    run.setLag(times.length === 0 ? null : clock.now() - Math.min(...times));
  };
  try {
    for (let listDueAt = 0, failures = 0; !signal.aborted;) {
      try {
        if (clock.now() >= listDueAt) {
          await reconcile(run, cursors, followers);
          [listDueAt, failures] = [clock.now() + LIST_EVERY_MS, 0];
        }
      } catch (error) {
        signal.throwIfAborted();
        run.count('failed-lists');
        run.noteError(`The log list could not be read. ${messageOf(error)}`);
        listDueAt = clock.now() + backoffMs(++failures);
      }
      showLag();
      await sleep(SECOND_MS / 2, null, { signal });
    }
  } finally {
    await Promise.all([...followers.values()].map((follower) => follower.stop()));
  }
}

const ctLogs: Job = {
  name: 'ct-logs',
  kind: 'FEED',
  description: 'Reads the names in new certificates from Certificate Transparency logs.',
  everyMs: 0,
  off: ({ ct }) => (ct.logs.length > 0 ? null : 'Set BLUEFROG_CT_LOGS to all, or to the logs to read.'),
  run: followLogs,
};

export default ctLogs;
