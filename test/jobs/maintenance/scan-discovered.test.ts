import { expect, onTestFinished, test } from 'vitest';
import { FIRST_ADMIN } from '../../../src/core/accounts.ts';
import { DAY_MS } from '../../../src/model/clock.ts';
import { NO_BROWSER, useWorld } from '../../support/world.ts';

const world = useWorld({ ...NO_BROWSER, BLUEFROG_CONCURRENCY: '1' });
// They have no sites, so that no visit loads the rules and the model that read pages.
const NAMES = Array.from({ length: 7 }, (_, index) => `found-${index}.test`);

test('names wait in the backlog, enter the queue as the lane takes them, and let users go first', async () => {
  const { core, runner, jobs } = world.app;
  const nextProbes = async () => (await runner.nextDue(NAMES)).flatMap((times) => times.get('probe') ?? []);
  const collector = await world.openApp({ BLUEFROG_DISCOVERY_SCAN: 'false' });
  onTestFinished(() => collector.close());
  await collector.core.discovery.admit(
    'import',
    NAMES.map((host) => ({ host })),
  );
  await collector.jobs.attendTo('scan-discovered');
  expect(await nextProbes()).toEqual([]);

  void jobs.attendTo('scan-discovered');
  const counts = async () =>
    (await core.jobs.list(FIRST_ADMIN)).find(({ name }) => name === 'scan-discovered').counts;
  await expect.poll(counts).toEqual([{ name: 'queued', value: 5 }]);
  expect(await nextProbes()).toHaveLength(5);

  const visits = [];
  runner.queue.on('changed', (domain, _, { claimed_at }) => claimed_at && visits.push(domain));
  await core.scans.request(FIRST_ADMIN, 'asked.test', ['dns']);
  runner.start();
  await expect.poll(() => NAMES.filter((name) => !visits.includes(name))).toEqual([]);
  expect(visits.indexOf('asked.test')).toBeOneOf([0, 1]);
  expect((await nextProbes()).map((due) => Math.round((due - Date.now()) / (30 * DAY_MS)))).toEqual(
    NAMES.map(() => 1),
  );
  expect(await core.discovery.backlog.size()).toBe(0);
});
