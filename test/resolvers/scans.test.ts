import { beforeAll, expect, test } from 'vitest';
import { Versions } from '../../src/model/clock.ts';
import { Schedule } from '../../src/jobs/runner/schedule.ts';
import { WorkQueue } from '../../src/jobs/runner/work-queue.ts';
import { page } from '../../testnet/handlers.ts';
import {
  CancelScanDocument,
  FollowScanDocument,
  ListScansDocument,
  ReadDomainDocument,
  ReadScanDocument,
  RequestScanDocument,
  TrackDomainsDocument,
} from '../generated/operations.ts';
import { Api, useApi } from '../support/api.ts';
import { heldSite } from '../support/held-site.ts';
import { onEachStore } from '../support/stores.ts';

onEachStore('requested scans', (kind) => {
  const world = useApi({}, kind);
  let ann, bob;
  beforeAll(async () => {
    [ann, bob] = [await world.admin.newMember(), await world.admin.newMember()];
    await world.app.runner.runDue();
  });
  const request = async (api, domain, scanners = ['probe']) =>
    (await api.run(RequestScanDocument, { domain, scanners })).scanRequest.scan;
  const cancel = async (api, id) => (await api.run(CancelScanDocument, { id })).scanCancel;
  const finalOf = async (api, { id }) => (await api.follow(id)).at(-1);

  test('return at once, bring what they depend on, and send each state up to the last', async () => {
    const site = heldSite(world.net, 'live.test');
    const scan = await request(ann, 'https://Live.test/x', ['SITE']);
    expect(scan).toMatchObject({
      state: 'QUEUED',
      domain: { name: 'live.test' },
      steps: [{ scanner: 'probe' }, { scanner: 'site' }],
    });

    const states = [];
    for await (const { data } of ann.subscribe(FollowScanDocument, { id: scan.id })) {
      states.push(data.scanUpdated);
      if (data.scanUpdated.state === 'RUNNING') site.release();
    }
    expect(states.at(-2).state).toBe('RUNNING');
    expect(states.at(-1)).toMatchObject({
      state: 'FINISHED',
      finishedAt: expect.any(String),
      steps: [{ outcome: 'OK' }, { outcome: 'OK' }],
    });
    expect(await ann.follow(scan.id), 'a late subscriber').toEqual([states.at(-1)]);
  });

  test('are not run twice for asking twice, by one user or by two, or for tracking first', async () => {
    const site = heldSite(world.net, 'twice.test');
    await ann.run(TrackDomainsDocument, { input: { names: ['twice.test'] } });
    await site.asked;
    const [first, again, others] = await Promise.all(
      [ann, ann, bob].map((api) => request(api, 'twice.test', null)),
    );
    expect(again.id).toBe(first.id);
    expect(others.id).not.toBe(first.id);
    site.release();
    expect([(await finalOf(ann, first)).state, (await finalOf(bob, others)).state]).toEqual([
      'FINISHED',
      'FINISHED',
    ]);
    await world.app.runner.runDue();
    expect(site.homeRequests, 'the crawl, and all other scanners together').toBe(2);

    await finalOf(ann, await request(ann, 'twice.test'));
    expect(site.homeRequests, 'a request after the end looks again').toBe(3);
  });

  test('go on for others when one requester cancels', async () => {
    const site = heldSite(world.net, 'shared.test');
    const [anns, bobs] = [await request(ann, 'shared.test'), await request(bob, 'shared.test')];
    await site.asked;
    expect((await cancel(bob, anns.id)).userErrors).toMatchObject([{ code: 'NOT_FOUND', field: ['id'] }]);
    expect((await bob.run(ReadScanDocument, { id: anns.id })).scan).toBeNull();
    expect((await cancel(ann, anns.id)).scan.state).toBe('CANCELLED');
    site.release();
    expect((await finalOf(bob, bobs)).steps).toMatchObject([{ outcome: 'OK' }]);
    expect((await finalOf(ann, anns)).steps).toMatchObject([{ state: 'CANCELLED', outcome: null }]);
    expect((await cancel(bob, bobs.id)).scan.state).toBe('FINISHED');
  });

  test('stop, and store nothing, when nobody wants them', async () => {
    const site = heldSite(world.net, 'unwanted.test');
    const scan = await request(ann, 'unwanted.test');
    await site.asked;
    await cancel(ann, scan.id);
    await world.app.runner.runDue();
    site.release();
    world.clock.advance({ seconds: 120 });
    await world.app.runner.runDue();
    const { domain } = await ann.run(ReadDomainDocument, { name: 'unwanted.test' });
    expect(domain.checks.filter((check) => check.outcome)).toEqual([]);
    expect(site.homeRequests).toBe(1);
  });

  test('end after one attempt, whatever the outcome', async () => {
    const { state, steps } = await finalOf(ann, await request(ann, 'nowhere.test', ['site', 'lighthouse']));
    expect(state).toBe('FINISHED');
    expect(steps.map(({ outcome, reasonCode }) => [outcome, reasonCode])).toEqual([
      ['OK', null],
      ['FAILED', 'site-down'],
      ['SKIPPED', 'browser-missing'],
    ]);
  });

  test('are taken up by another process, and followed from this one', async () => {
    world.net.add({ name: 'elsewhere.test', handler: page('Elsewhere') });
    const apiOnly = await world.openApp();
    const api = new Api(await apiOnly.listen());
    const following = finalOf(api, await request(api, 'elsewhere.test'));
    world.clock.advance({ seconds: 5 });
    await world.app.runner.runDue();
    expect((await following).steps).toMatchObject([{ outcome: 'OK' }]);
    await apiOnly.close();
  });

  test('are set aside when they keep ending the process', async () => {
    const site = heldSite(world.net, 'poison.test');
    const apiOnly = await world.openApp();
    const scan = await request(new Api(await apiOnly.listen()), 'poison.test');
    const parts = { store: apiOnly.store, clock: world.clock, versions: new Versions(world.clock) };
    for (let crash = 0; crash < 5; crash++) {
      await new WorkQueue(parts, new Schedule(apiOnly.runner.scanners), 30_000).claim('poison.test', 'light');
      world.clock.advance({ seconds: 35 });
    }
    await apiOnly.close();
    await world.app.runner.runDue();
    expect((await finalOf(world.admin, scan)).steps).toMatchObject([
      { outcome: 'FAILED', reasonCode: 'repeated-crash' },
    ]);
    expect(site.homeRequests).toBe(0);
  });

  test('are listed newest first, across weeks', async () => {
    const api = await world.admin.newMember();
    const ids = [];
    for (const name of ['one', 'two', 'three']) {
      world.net.add({ name: `${name}.test`, handler: page(name) });
      ids.unshift((await finalOf(api, await request(api, `${name}.test`))).id);
      world.clock.advance({ hours: 200 });
    }
    const first = (await api.run(ListScansDocument, { first: 2 })).viewer.scans;
    const rest = (await api.run(ListScansDocument, { after: first.pageInfo.endCursor })).viewer.scans;
    expect([...first.nodes, ...rest.nodes].map(({ id }) => id)).toEqual(ids);
    expect([first.pageInfo.hasNextPage, rest.pageInfo.hasNextPage]).toEqual([true, false]);
  });

  test.for([
    [{ domain: '127.0.0.1' }, ['input', 'domain'], 'IP address'],
    [{ domain: 'a.test', scanners: ['probe', 'whoopsie'] }, ['input', 'scanners', '1'], 'not a scanner'],
    [{ domain: 'a.test', scanners: [] }, ['input', 'scanners'], 'Name a scanner'],
  ])('refuse %j by its field', async ([variables, field, words]) => {
    expect((await ann.run(RequestScanDocument, variables)).scanRequest).toEqual({
      scan: null,
      userErrors: [{ code: 'INVALID', field, message: expect.stringContaining(words) }],
    });
  });
});
