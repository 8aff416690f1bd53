import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { Pacer, retryAfterMs } from '../../../src/datasources/net/pacer.ts';

// The waits are read off, not sat through.
const sleep = vi.fn<(ms: number) => Promise<null>>(async () => null);
beforeEach(() => void vi.useFakeTimers({ toFake: ['performance'] }));
afterEach(() => {
  vi.useRealTimers();
  sleep.mockClear();
});

const { signal } = new AbortController();
const waits = () => sleep.mock.calls.map(([ms]) => ms);

test('lets a burst through, then spaces the hosts of one site', async () => {
  const pacer = new Pacer(1, sleep);
  for (const host of ['a.test', 'www.a.test', 'b.test', 'x.a.test', 'a.test'])
    await pacer.waitTurn(host, signal);
  expect(waits()).toEqual([1000, 2000]);
  vi.advanceTimersByTime(3000);
  await pacer.waitTurn('a.test', signal);
  expect(waits()).toHaveLength(2);
});

test('turns a request away when the queue is long', async () => {
  const pacer = new Pacer(1, sleep);
  for (let turn = 0; turn < 22; turn++) await pacer.waitTurn('a.test', signal);
  await expect(pacer.waitTurn('a.test', signal)).rejects.toMatchObject({
    code: 'rate-limited',
    retryAfterMs: 21_000,
  });
});

test('obeys the longest pause that a site asked for', async () => {
  const pacer = new Pacer(1, sleep);
  pacer.hold('www.a.test', 60_000);
  pacer.hold('a.test', 0);
  await expect(pacer.waitTurn('a.test', signal)).rejects.toMatchObject({
    outcome: 'BLOCKED',
    retryAfterMs: 60_000,
  });
  await pacer.waitTurn('b.test', signal);
  vi.advanceTimersByTime(60_000);
  await pacer.waitTurn('a.test', signal);
});

test('stops a request that was already waiting, on a pause or an abort', async () => {
  const pacer = new Pacer(1, sleep);
  await Promise.all([pacer.waitTurn('a.test', signal), pacer.waitTurn('a.test', signal)]);
  await expect(pacer.waitTurn('a.test', AbortSignal.abort('stop'))).rejects.toBe('stop');
  const waiting = pacer.waitTurn('a.test', signal);
  pacer.hold('a.test', 5000);
  await expect(waiting).rejects.toMatchObject({ code: 'rate-limited' });
});

test.for([
  ['120', 120_000],
  [' 0 ', 0],
  ['Thu, 01 Jan 2026 00:05:00 GMT', 300_000],
  ['Wed, 31 Dec 2025 00:00:00 GMT', 0],
  ['9'.repeat(30), 86_400_000],
  ['-5', 60_000],
  ['soon', 60_000],
  [undefined, 60_000],
])('reads Retry-After: %s', ([header, ms]) => expect(retryAfterMs(header, Date.UTC(2026, 0, 1))).toBe(ms));
