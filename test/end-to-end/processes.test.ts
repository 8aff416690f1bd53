import { expect, onTestFinished, test, vi } from 'vitest';
import { readSettings } from '../../src/model/settings.ts';
import { send } from '../../testnet/handlers.ts';
import { ADMIN_TOKEN, Api } from '../support/api.ts';
import { onEachStore } from '../support/stores.ts';
import { NO_BROWSER, useWorld } from '../support/world.ts';

const STATUS = `{ workerStatus {
  processes { roles }
  lanes { lane slots neededSlots isOverCapacity backlog { priority waiting isExact lagSeconds } }
  scanners { scanner runsPerDay meanSeconds }
} }`;

onEachStore('processes with roles', (kind) => {
  const world = useWorld(
    { ...NO_BROWSER, BLUEFROG_ROLES: 'api', BLUEFROG_ADMIN_TOKEN: ADMIN_TOKEN, BLUEFROG_LEASE_SECONDS: '6' },
    kind,
  );
  let api: Api;
  const status = async () => (await api.post(STATUS)).data.workerStatus;

  async function startWorker(settings = {}) {
    const app = await world.openApp({ BLUEFROG_ROLES: 'light', BLUEFROG_CONCURRENCY: '4', ...settings });
    const url = await app.listen();
    app.start();
    let closing;
    const close = () => (closing ??= app.close());
    onTestFinished(close);
    return { app, url, close };
  }

  test('an API-only process queues scans, two workers share them, and its subscribers see them end', async () => {
    api = new Api(await world.app.listen());
    world.app.start();
    const names = Array.from({ length: 12 }, (_, index) => `shared-${index}.test`);
    let visits = 0;
    const bothAtWork = Promise.withResolvers<void>();
    const seen = new Set();
    world.net.add(
      ...names.map((name) => ({
        name,
        // One worker's four slots cannot get past this.
        handler: async (request, response) => {
          if (seen.add(name).size > 4) bothAtWork.resolve();
          await bothAtWork.promise;
          send(200, 'Hello')(request, response);
        },
      })),
    );
    const ids = [];
    for (const domain of names) {
      const request = `mutation { scanRequest(input: {domain: "${domain}", scanners: ["probe"]}) { scan { id } } }`;
      ids.push((await api.post(request)).data.scanRequest.scan.id);
    }
    world.clock.advance({ seconds: 5 });
    const waiting = (await status()).lanes[0];
    expect(waiting).toMatchObject({ lane: 'light', slots: 0 });
    expect(waiting.backlog[0]).toMatchObject({ priority: 'requested', waiting: 12, isExact: true });
    expect(waiting.backlog[0].lagSeconds).toBeGreaterThanOrEqual(5);
    expect(world.net.requests).toEqual([]);

    const lease = { BLUEFROG_LEASE_SECONDS: '60', BLUEFROG_NETWORK_TIMEOUT_SECONDS: '30' };
    const workers = await Promise.all([startWorker(lease), startWorker(lease)]);
    for (const states of await Promise.all(ids.map((id) => api.follow(id))))
      expect(states.at(-1)).toMatchObject({ state: 'FINISHED', steps: [{ outcome: 'OK' }] });

    for (const { url } of workers) {
      const metrics = await (await fetch(`${url}/metrics`)).text();
      visits += Number(/^bluefrog_scans_total\{scanner="probe",outcome="OK"\} (\d+)/m.exec(metrics)![1]);
      for (const name of [
        'bluefrog_queue_lag_seconds{lane="light",priority="requested"}',
        'bluefrog_scan_duration_seconds_count{scanner="probe"}',
        'bluefrog_store_duration_seconds_count{operation="compareAndSet"}',
        'nodejs_eventloop_lag_p99_seconds ',
      ])
        expect(metrics).toContain(name);
      expect(metrics).not.toMatch(/lane="browser"|shared-/);
      expect((await fetch(`${url}/graphql`)).status).toBe(404);
    }
    expect(visits).toBe(12);
    const { processes, lanes } = await status();
    expect(processes.map(({ roles }) => roles.join()).sort()).toEqual(['api', 'light', 'light']);
    expect(lanes[0].slots).toBe(8);
    expect(lanes[0].backlog[0]).toMatchObject({ waiting: 0, lagSeconds: 0 });
  });

  test('admins see when the intervals ask for more than the processes can do', async () => {
    await api.post(
      'mutation { domainTrack(input: {names: ["a.test", "b.test"], refreshHours: 6}) { __typename } }',
    );
    const { lanes, scanners } = await status();
    expect(scanners).toContainEqual({ scanner: 'probe', runsPerDay: 8, meanSeconds: null });
    expect(scanners).toContainEqual({ scanner: 'lighthouse', runsPerDay: 2, meanSeconds: null });
    expect(lanes[1]).toMatchObject({ slots: 0, neededSlots: null, isOverCapacity: true });

    const { app } = await startWorker({ BLUEFROG_ROLES: 'browser', BLUEFROG_LEASE_SECONDS: '3' });
    const browserLane = async () => (await status()).lanes[1];
    await expect.poll(browserLane).toMatchObject({ slots: 1, isOverCapacity: null });
    app.services.meters.noteScan('lighthouse', 'OK', 21_600);
    await expect.poll(browserLane).toMatchObject({ neededSlots: 0.5, isOverCapacity: false });
    app.services.meters.noteScan('lighthouse', 'OK', 108_000);
    await expect.poll(browserLane).toMatchObject({ neededSlots: 1.5, isOverCapacity: true });
  });

  test('/readyz fails while the store reads but takes no writes, and /metrics keeps to its token', async () => {
    const settings = {
      BLUEFROG_ROLES: 'browser',
      BLUEFROG_LEASE_SECONDS: '2',
      BLUEFROG_METRICS_TOKEN: 'scrape',
    };
    const { app, url } = await startWorker(settings);
    const readiness = async () => (await fetch(`${url}/readyz`)).json();
    const patch = vi.spyOn(app.store, 'patch').mockRejectedValue(new Error('disk full'));
    await expect.poll(readiness).toEqual({ status: 'The store takes no writes.' });
    const scrape = async (authorization) =>
      (await fetch(`${url}/metrics`, { headers: { authorization } })).status;
    expect([await scrape('Bearer scrape'), await scrape('Bearer other'), await scrape('')]).toEqual([
      200, 401, 401,
    ]);
    patch.mockRestore();
    await expect.poll(readiness).toEqual({ status: 'ok' });
  });
});

test.each(['api,lighthouse', ','])('the roles "%s" are refused', (BLUEFROG_ROLES) => {
  expect(() => readSettings({ BLUEFROG_ROLES })).toThrow('one or more of api, light, browser, jobs');
});
