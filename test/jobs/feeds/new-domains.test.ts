import { gzipSync } from 'node:zlib';
import { expect, onTestFinished, test } from 'vitest';
import { FIRST_ADMIN } from '../../../src/core/accounts.ts';
import { DAY_MS } from '../../../src/model/clock.ts';
import { readSettings } from '../../../src/model/settings.ts';
import { DomainListServer, whoisDsZip } from '../../../testnet/domain-lists.ts';
import { file, page, send } from '../../../testnet/handlers.ts';
import { feedStatus, numberedNames, undiscovered } from '../../support/feeds.ts';
import { World } from '../../support/world.ts';

async function start(urls = 'whoisds', settings = {}) {
  const [lists, world] = [await DomainListServer.start(), new World()];
  // Noon, so that no test spans two days by chance.
  world.clock.advance({ seconds: (1.5 * DAY_MS - (Date.now() % DAY_MS)) / 1000 });
  await world.start('sqlite', {
    ...lists.environment,
    BLUEFROG_NEW_DOMAINS_URLS: urls.replaceAll('~', lists.origin),
    BLUEFROG_NEW_DOMAINS_MAX_MB: '1',
    BLUEFROG_DISCOVERY_MIN_FREE_MB: '0',
    ...settings,
  });
  onTestFinished(() => Promise.all([world.close(), lists.close()]));
  const ago = (days) => new Date(world.clock.now() - days * DAY_MS).toISOString().slice(0, 10);
  const run = async (app = world.app) => {
    lists.requests.length = 0;
    await app.core.jobs.run(FIRST_ADMIN, 'new-domains', false);
    await app.jobs.attendTo('new-domains');
    return feedStatus(app, 'new-domains');
  };
  return { lists, world, ago, run, missing: (...names) => undiscovered(world.app, names) };
}

test('each day is read once, a late one is waited for, and missed ones are caught up while they are kept', async () => {
  const { lists, world, ago, run, missing } = await start();
  for (const days of [2, 3, 4, 5]) lists.publish(ago(days), [`day${days}.test`, 'xn--ls8h.ws', 'bad_-.test']);
  expect(await run()).toMatchObject({
    counts: { lists: 3, admitted: 4, 'refused-invalid': 3, 'not-out-yet': 1 },
    lagSeconds: expect.closeTo(12 * 3600, -3),
    lastError: null,
  });
  expect(await missing('day2.test', 'day4.test', 'day5.test', 'xn--ls8h.ws')).toEqual(['day5.test']);

  lists.publish(ago(1), ['late.test']);
  expect(await run()).toMatchObject({ counts: { lists: 4 }, lagSeconds: 0 });
  expect(lists.requests).toEqual([ago(1)]);

  world.clock.advance({ hours: 8 * 24 });
  for (const days of [1, 2, 3, 4, 5, 6]) lists.publish(ago(days), [`caught${days}.test`]);
  lists.days.set(ago(7), send(503, ''));
  expect((await run()).counts).toMatchObject({ lists: 10, 'days-missed': 1, 'failed-requests': 1 });
  lists.publish(ago(7), ['caught7.test']);
  await run();
  expect(lists.requests).toEqual([ago(7)]);
  expect(await missing('late.test', 'caught6.test', 'caught7.test')).toEqual([]);
  await run();
  expect(lists.requests).toEqual([]);
});

test('a page and a truncated zip are retried, and a bomb is skipped until the limit is raised', async () => {
  const { lists, world, ago, run, missing } = await start();
  lists.days.set(ago(1), page('Please sign in'));
  lists.days.set(ago(2), file('application/zip', whoisDsZip(numberedNames('cut', 500)).subarray(0, 600)));
  lists.publish(ago(3), ['bomb.test', `#${' '.repeat(1_500_000)}`]);
  lists.publish(ago(4), ['sound.test']);
  const { counts, lastError } = await run();
  expect(counts).toMatchObject({ 'not-a-list': 1, damaged: 1, 'too-large': 1, lists: 1, names: 1 });
  expect(lastError).toBe(
    `WhoisDS, ${ago(3)}: It is over BLUEFROG_NEW_DOMAINS_MAX_MB, which is 1. It is skipped.`,
  );

  for (const days of [1, 2]) lists.publish(ago(days), [`mended${days}.test`]);
  await run();
  expect(await missing('mended1.test', 'mended2.test', 'bomb.test')).toEqual(['bomb.test']);
  const roomier = await world.openApp({ BLUEFROG_NEW_DOMAINS_MAX_MB: '2' });
  await run(roomier).finally(() => roomier.close());
  expect(await missing('bomb.test')).toEqual([]);
});

test('other lists are read with or without a date, and one that refuses holds up no other', async () => {
  const urls = '~/busy?key=secret,~/{yyyy}/{mm}{dd}.gz,~/{date}.zip,~/latest.txt';
  const { lists, world, ago, run, missing } = await start(urls, { BLUEFROG_NEW_DOMAINS_DAYS: '1' });
  lists.paths.set('/busy?key=secret', send(429, '', { 'retry-after': '7200' }));
  lists.paths.set(
    `/${ago(1).replace('-', '/').replace('-', '')}.gz`,
    file('application/gzip', gzipSync('gz.test')),
  );
  lists.paths.set(`/${ago(1)}.zip`, file('application/zip', whoisDsZip(['zip.test'])));
  lists.paths.set('/latest.txt', file('text/plain', '# New\nplain.test\n'));
  expect(JSON.stringify(await run())).not.toContain('secret');
  expect(await missing('gz.test', 'zip.test', 'plain.test')).toEqual([]);
  await run();
  expect(lists.requests).toEqual([]);

  world.clock.advance({ hours: 24 });
  expect((await run()).counts).toMatchObject({ unchanged: 1, names: 3, 'rate-limited': 2 });
  world.clock.advance({ hours: 72 });
  lists.paths.set('/latest.txt', file('text/plain', 'plain.test\nnewer.test\n'));
  expect((await run()).counts).toMatchObject({ names: 5, admitted: 4 });
});

test('a list that waits for room is stopped, and goes on from the line that it had reached', async () => {
  const { lists, world, ago, run, missing } = await start('whoisds', { BLUEFROG_NEW_DOMAINS_DAYS: '1' });
  lists.publish(ago(1), ['first.test', `#${' '.repeat(200_000)}`, 'last.test']);
  const cramped = await world.openApp({ BLUEFROG_DISCOVERY_MAX_BACKLOG: '1' });
  void cramped.jobs.attendTo('new-domains');
  await expect.poll(async () => (await feedStatus(world.app, 'new-domains')).counts.names).toBe(1);
  await cramped.close();
  expect(await missing('first.test', 'last.test')).toEqual(['last.test']);
  expect((await run()).counts).toMatchObject({ names: 2, admitted: 2, lists: 1 });
});

test.for([
  ['NEW_DOMAINS_URLS', 'https://lists.test/{day}.txt'],
  ['NEW_DOMAINS_URLS', 'https://lists.test/{yyyy}.txt'],
  ['NEW_DOMAINS_URLS', 'lists.test/new.txt'],
  ['CT_LOGS', '-digicert'],
])('%s refuses %s', ([name, value]) => {
  expect(() => readSettings({ [`BLUEFROG_${name}`]: value })).toThrow(`${name} must be`);
});

test('names over the daily cap wait for the next day', async () => {
  const { lists, world, ago, run, missing } = await start('whoisds', { BLUEFROG_DISCOVERY_DAILY_CAP: '2' });
  lists.publish(ago(1), ['a.test', 'b.test', 'c.test']);
  expect((await run()).lastError).toMatch(/DAILY_CAP.*waits for tomorrow/);
  await run();
  expect([lists.requests, await missing('a.test', 'b.test', 'c.test')]).toEqual([[], ['c.test']]);
  world.clock.advance({ hours: 24 });
  expect((await run()).counts).toMatchObject({ admitted: 3, lists: 1 });
});
