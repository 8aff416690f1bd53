import { expect, test } from 'vitest';
import { HintPool } from '../../../src/jobs/runner/hint-pool.ts';

const hint = (priority, sponsor, index) => ({
  domain: `${sponsor}${index}.test`,
  lane: 'light',
  priority,
  sponsor,
  dueAt: new Date(0),
});
const take = (pool, count) => Array.from({ length: count }, () => pool.take());

function fill(pool, priority, sponsor, count) {
  for (let index = 0; index < count; index++) pool.offer(hint(priority, sponsor, index));
}

test('requests go first, but tracked and untracked domains keep their shares', () => {
  const pool = new HintPool();
  for (const priority of ['untracked', 'tracked', 'requested']) fill(pool, priority, 'a', 100);
  const taken = take(pool, 100);
  expect(taken[0].priority).toBe('requested');
  const counts = Object.entries(Object.groupBy(taken, ({ priority }) => priority)).map(([name, all]) => [
    name,
    all.length,
  ]);
  expect(Object.fromEntries(counts)).toEqual({ requested: 60, tracked: 30, untracked: 10 });
});

test('an idle share passes on, and a domain waits only once', () => {
  const pool = new HintPool();
  fill(pool, 'untracked', 'a', 3);
  fill(pool, 'untracked', 'a', 3);
  expect(take(pool, 4).map((taken) => taken?.domain)).toEqual(['a0.test', 'a1.test', 'a2.test', undefined]);
});

test("users take turns, even behind another's flood that fills the pool", () => {
  const pool = new HintPool();
  fill(pool, 'requested', 'a', 30_000);
  expect(pool.room('requested')).toBe(0);
  fill(pool, 'requested', 'b', 2);
  expect(take(pool, 5).map(({ sponsor }) => sponsor)).toEqual(['a', 'b', 'a', 'b', 'a']);
});

test('work that gives up its place waits behind the rest', () => {
  const pool = new HintPool();
  const [long, short] = ['long.test', 'short.test'].map((domain) => ({
    domain,
    priority: 'requested',
    sponsor: 'anna',
  }));
  for (const each of [long, short]) pool.add(each);
  pool.remove(long);
  pool.add(long);
  expect([pool.take(), pool.take(), pool.take()]).toEqual([short, long, undefined]);
});
