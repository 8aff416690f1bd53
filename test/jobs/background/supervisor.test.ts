import { once } from 'node:events';
import { expect, onTestFinished, test } from 'vitest';
import { FIRST_ADMIN } from '../../../src/core/accounts.ts';
import { Backlog } from '../../../src/core/discovery/backlog.ts';
import { JobControl } from '../../../src/core/job-control.ts';
import { domainWork } from '../../../src/datasources/tables/work.ts';
import { Supervisor } from '../../../src/jobs/background/supervisor.ts';
import { DueReader } from '../../../src/jobs/runner/due-index.ts';
import { NO_WORK } from '../../../src/jobs/runner/schedule.ts';
import { HOUR_MS, Versions } from '../../../src/model/clock.ts';
import { useApi } from '../../support/api.ts';
import { onEachStore } from '../../support/stores.ts';

onEachStore('feeds and jobs', (kind) => {
  const world = useApi({}, kind);

  /** Two processes that know one job. */
  function processes(definition) {
    const { app, clock } = world;
    const jobs = [{ kind: 'JOB', description: '', everyMs: null, offReason: null, ...definition }];
    const parts = { ...app.services, store: app.store, versions: new Versions(clock), core: app.core };
    const both = [new Supervisor(parts, jobs), new Supervisor(parts, jobs)];
    onTestFinished(async () => void (await Promise.all(both.map((supervisor) => supervisor.stop()))));
    const control = new JobControl({ ...parts, jobs });
    return { both, control, status: async () => (await control.list(FIRST_ADMIN))[0] };
  }

  test('a feed runs in one process, pauses, and goes on from its cursor in another', async () => {
    const starts: string[] = [];
    const { both, control, status } = processes({
      ...{ name: 'feed', kind: 'FEED', everyMs: 0 },
      async run({ cursor, save, count, setLag, signal }) {
        starts.push(cursor.at ?? 'start');
        count('entries', 5);
        setLag(1500);
        await save({ at: 'five' });
        if (!signal.aborted) await once(signal, 'abort');
      },
    });
    const turns = both.map((supervisor) => supervisor.attendTo('feed'));
    await Promise.race(turns);
    await expect.poll(status).toMatchObject({ state: 'RUNNING', lagSeconds: 1.5 });
    await control.pause(FIRST_ADMIN, 'feed');
    await Promise.all(turns);
    await both[0].attendTo('feed');
    expect([starts, (await status()).state]).toEqual([['start'], 'PAUSED']);

    await control.start(FIRST_ADMIN, 'feed');
    void both[1].attendTo('feed');
    await expect.poll(status).toMatchObject({ counts: [{ name: 'entries', value: 10 }] });
    expect(starts).toEqual(['start', 'five']);
  });

  test('an owner that was frozen past its lease cannot move the cursor', async () => {
    const [asleep, thaw] = [Promise.withResolvers<void>(), Promise.withResolvers<void>()];
    const saves: string[] = [];
    let runs = 0;
    const { both } = processes({
      ...{ name: 'frozen', everyMs: HOUR_MS },
      async run({ save }) {
        const who = runs++ === 0 ? 'stale' : 'fresh';
        if (who === 'stale') await (asleep.resolve(), thaw.promise);
        await save({ who });
        saves.push(who);
      },
    });
    const stale = both[0].attendTo('frozen');
    await asleep.promise;
    const takeOver = async () => (
      world.clock.advance({ seconds: 31 }),
      await both[1].attendTo('frozen'),
      runs
    );
    await expect.poll(takeOver).toBe(2);
    thaw.resolve();
    await stale;
    expect(saves).toEqual(['fresh']);
  });

  test('a job that fails shows why, and is resumed a minute later', async () => {
    const { both, control, status } = processes({
      name: 'shaky',
      async run({ cursor, save, report }) {
        report(`from ${cursor.page ?? 'the start'}`);
        if (cursor.page) return;
        await save({ page: '2' });
        throw new Error('The source hung up.');
      },
    });
    expect(await status()).toMatchObject({ state: 'IDLE', nextRunAt: null });
    await expect(control.run(FIRST_ADMIN, 'shaky', true)).rejects.toThrow('shaky has no dry run.');
    await control.run(FIRST_ADMIN, 'shaky', false);
    for (const supervisor of both) await supervisor.attendTo('shaky');
    expect(await status()).toMatchObject({ state: 'RETRYING', lastError: 'The source hung up.' });
    world.clock.advance({ seconds: 61 });
    await both[1].attendTo('shaky');
    expect(await status()).toMatchObject({ state: 'IDLE', report: ['from the start', 'from 2'] });
  });

  test.for([
    [null, ['0', '999']],
    [0, ['2', '1001']],
  ])(
    'a long report keeps its start, or its end if the run has none (every %s ms)',
    async ([everyMs, ends]) => {
      const name = `wordy-${everyMs}`;
      const run = async ({ report }) => Array.from({ length: 1002 }, (_, line) => report(String(line)));
      const { both, control, status } = processes({ name, everyMs, run });
      await control.run(FIRST_ADMIN, name, false);
      await both[0].attendTo(name);
      const { report, counts } = await status();
      expect([report[0], report.at(-1)]).toEqual(ends);
      expect(counts).toEqual([{ name: 'report-lines-left-out', value: 2 }]);
    },
  );

  test('only admins see and steer them', async () => {
    const pause = (name) => `mutation { jobPause(name: "${name}") { job { state } userErrors { code } } }`;
    const member = await world.admin.newMember();
    expect((await member.post('{ jobs { name } }')).errors).toMatchObject([
      { extensions: { code: 'FORBIDDEN' } },
    ]);
    expect((await member.post(pause('retention'))).data.jobPause.userErrors).toEqual([{ code: 'FORBIDDEN' }]);
    expect((await world.admin.post(pause('nothing'))).data.jobPause.userErrors).toEqual([
      { code: 'NOT_FOUND' },
    ]);
    expect((await world.admin.post(pause('retention'))).data.jobPause.job).toEqual({ state: 'PAUSED' });
  });

  test('the backlog loses and repeats nothing when several write at once', async () => {
    const lists = [2500, 3, 40].map((length, list) =>
      Array.from({ length }, (_, at) => `n${list}-${at}.test`),
    );
    await Promise.all(lists.map((names) => new Backlog(world.app.store).append(names)));
    const { backlog } = world.app.core.discovery;
    expect(await backlog.size()).toBe(2543);
    const taken = [];
    for (let batch; (batch = await backlog.first()); await backlog.remove(batch)) taken.push(...batch.names);
    expect(taken.sort()).toEqual(lists.flat().sort());
    expect(await backlog.size()).toBe(0);
  });

  test('work that lost its hint is healed, once a day', async () => {
    const { app, clock } = world;
    const reader = new DueReader(
      { store: app.store, clock, versions: new Versions(clock) },
      'light',
      'tracked',
    );
    const row = { ...NO_WORK, refresh_hours: 1, revision: 'r' };
    await app.store.compareAndSet(domainWork, { domain: 'lost.test', lane: 'light' }, null, row);
    for (const expected of [['lost.test'], []]) {
      await app.jobs.attendTo('heal-due-index');
      clock.advance({ hours: 1 });
      const due: string[] = [];
      await reader.read(100, ({ domain }) => due.push(domain));
      expect(due).toEqual(expected);
    }
  });
});
