import { afterAll, beforeAll, describe, expect, test, vi } from 'vitest';
import { ctEntry } from '../../../testnet/ct-entries.ts';
import { CtServer } from '../../../testnet/ct-logs.ts';
import { file, page, send, silence } from '../../../testnet/handlers.ts';
import { entriesFor, feedStatus, numberedNames, undiscovered } from '../../support/feeds.ts';
import { useWorld } from '../../support/world.ts';

const ct = await CtServer.start();
afterAll(() => ct.close());
const world = useWorld({
  ...ct.environment,
  BLUEFROG_CT_LOGS: 'all,-unwanted',
  BLUEFROG_DISCOVERY_MIN_FREE_MB: '0',
});
const status = () => feedStatus(world.app, 'ct-logs');
// expect.poll loses track of its test when tests run side by side.
const until = (check) => vi.waitFor(check, { timeout: 100_000, interval: 200 });
const counted = (name) => until(async () => expect((await status()).counts[name]).toBeGreaterThan(0));
const arrive = (names) => until(async () => expect(await undiscovered(world.app, names)).toEqual([]));
const heads = (log) => log.requests.filter((path) => /sth|checkpoint/.test(path)).length;

/** Answers the requests that match with these handlers, one each, and then lets the log answer. */
function failing(pattern, ...handlers) {
  return (path) => pattern.test(path) && handlers.shift();
}

/** Logs new names once the reader has taken its place at the log's end. */
async function grow(log, count, prefix = log.name) {
  await until(() => expect(heads(log)).toBeGreaterThan(1));
  const names = numberedNames(prefix, count);
  log.entries.push(...(await entriesFor(names)));
  return names;
}

const classic = [
  'short',
  'gaps',
  'busy',
  'empty',
  'shrinks',
  'spoilt',
  'silent',
  'gone',
  'unwanted',
  'closing',
];
const tiled = ['tiles', 'cut', 'vanishes', 'mislisted'];
const logs = Object.fromEntries([
  ...classic.map((name) => [name, ct.add(name, 'rfc6962')]),
  ...tiled.map((name) => [name, ct.add(name, 'tiled')]),
]);

beforeAll(async () => {
  logs.short.base = logs.tiles.base = 2 ** 32;
  logs.short.entries.push(await ctEntry(['before.test']));
  logs.silent.fault = () => silence;
  logs.gone.fault = () => send(404, '');
  logs.mislisted.isListedAsTiled = false;
  ct.add('expired', 'rfc6962').endsInDays = -1;
  void world.app.jobs.attendTo('ct-logs');
});

vi.setConfig({ maxConcurrency: 20 });

describe.concurrent('beside a log that never answers', () => {
  test('short pages past index 2^32 are read, from where the log stood', async () => {
    await arrive(await grow(logs.short, 200));
    expect(await undiscovered(world.app, ['before.test'])).toEqual(['before.test']);
  });

  test('a page that fails among others, or a cap that falls, leaves no gap', async () => {
    logs.gaps.fault = (path) => {
      if (!/start=128&/.test(path) || logs.gaps.pageCap === 7) return false;
      logs.gaps.pageCap = 7;
      return send(500, '');
    };
    await arrive(await grow(logs.gaps, 230));
    expect(logs.gaps.pageCap).toBe(7);
  });

  test('a 429 is waited out, for as long as it asks', async () => {
    const times = [];
    const refuse = failing(/./, send(429, '', { 'retry-after': '2' }));
    logs.busy.fault = (path) => /entries/.test(path) && times.push(performance.now()) && refuse(path);
    await arrive(await grow(logs.busy, 3));
    expect(times[1] - times[0]).toBeGreaterThan(1900);
    await counted('rate-limited');
  });

  test('an empty page and a web page are asked for again', async () => {
    logs.empty.fault = failing(/entries/, file('application/json', '{"entries":[]}'), page('Maintenance'));
    await arrive(await grow(logs.empty, 3));
    await counted('empty-pages');
  });

  test('a tree that shrinks does not move the cursor back', async () => {
    const log = logs.shrinks;
    await arrive(await grow(log, 5));
    log.staleSize = 2;
    await counted('tree-shrank');
    log.staleSize = null;
    await arrive(await grow(log, 2, 'regrown'));
    expect(log.requests.filter((path) => /entries/.test(path)).map((path) => path.split('?')[1])).toEqual([
      'start=0&end=4',
      'start=5&end=6',
    ]);
  });

  test('an unreadable entry is counted and passed', async () => {
    await until(() => expect(heads(logs.spoilt)).toBeGreaterThan(1));
    logs.spoilt.entries.push({ leafInput: Buffer.from('junk'), extraData: Buffer.alloc(0) });
    await arrive(await grow(logs.spoilt, 2));
    await counted('unreadable-entries');
  });

  test('whole tiles are read, and then a partial one as it grows', async () => {
    await arrive(await grow(logs.tiles, 520));
    await arrive(await grow(logs.tiles, 3, 'later'));
    expect(logs.tiles.requests.filter((path) => path.startsWith('tile/'))).toEqual(
      ['216', '217', '218.p/8', '218.p/11'].map((tile) => `tile/data/x016/x777/${tile}`),
    );
  });

  test('a truncated tile is asked for again', async () => {
    const half = (await ctEntry(['half.test'])).tileLeaf;
    logs.cut.fault = failing(/^tile/, file('application/octet-stream', half));
    await arrive(await grow(logs.cut, 4));
    expect(await undiscovered(world.app, ['half.test'])).toEqual(['half.test']);
  });

  test('a partial tile that has vanished is read from the whole one', async () => {
    logs.vanishes.staleSize = 0;
    const names = await grow(logs.vanishes, 256);
    logs.vanishes.staleSize = 10;
    await arrive(names.slice(0, 10));
    expect(logs.vanishes.requests).toEqual(expect.arrayContaining(['tile/data/000.p/10', 'tile/data/000']));
  });

  test('a tiled log that is listed as a classic one is read by its tiles', async () => {
    await until(() => expect(heads(logs.mislisted)).toBeGreaterThan(2));
    await arrive(await grow(logs.mislisted, 2));
  });

  test('a log of neither kind is shown as unsupported', async () => {
    await until(async () => expect((await status()).report.join()).toContain("'gone': It is unsupported"));
  });
});

test('the counts add up, and logs that are left out or over are never asked', async () => {
  const entries = 200 + 230 + 3 + 3 + 7 + 3 + 523 + 4 + 10 + 2;
  await expect
    .poll(async () => (await status()).counts)
    .toMatchObject({
      entries,
      names: entries - 1,
      admitted: entries - 1,
      repeats: 0,
      'bad-pages': 2,
      'rate-limited': 1,
      'empty-pages': 1,
      'unreadable-entries': 1,
    });
  expect([...logs.unwanted.requests, ...ct.logs.get('expired').requests]).toEqual([]);
});

test('a bad list keeps the logs going, and the next good one adds, finishes and drops logs', async () => {
  ct.listFault = page('Sorry');
  world.clock.advance({ hours: 1 });
  await counted('failed-lists');
  expect((await status()).lagSeconds).toBeGreaterThan(3600);
  await arrive(await grow(logs.short, 1, 'meanwhile'));

  const asked = heads(logs.closing);
  logs.closing.fault = () => silence;
  await until(() => expect(heads(logs.closing)).toBeGreaterThan(asked));
  const last = await grow(logs.closing, 2);
  Object.assign(logs.closing, { state: 'readonly', fault: () => false });
  logs.silent.state = logs.gone.state = 'retired';
  logs.vanishes.staleSize = null;
  const added = ct.add('added', 'tiled');
  ct.listFault = null;
  await arrive([...last, ...(await grow(added, 2))]);
  await expect.poll(async () => (await status()).lagSeconds).toBeLessThan(600);
});
