import { expect, it } from 'vitest';
import { RegistryPacer } from '../../../src/jobs/registration/registry-pacer.ts';
import { Postponement } from '../../../src/model/outcome.ts';

const scheduled = { signal: new AbortController().signal, isRequested: () => false };
const requested = { ...scheduled, isRequested: () => true };

it('gives each scheduled scan that must wait a turn of its own', async () => {
  const pacer = new RegistryPacer({ now: () => 1e12 }, 1);
  await pacer.waitTurn('a.test', scheduled);
  await pacer.waitTurn('b.test', scheduled);
  const refusals = await Promise.all(
    [1, 2, 3].map(() => pacer.waitTurn('a.test', scheduled).catch((error) => error)),
  );
  expect(refusals.every((refusal) => refusal instanceof Postponement)).toBe(true);
  expect(refusals.map(({ retryAfterMs }) => Math.round(retryAfterMs / 60_000))).toEqual([1, 2, 3]);
});

it('has a requested scan wait', async () => {
  const pacer = new RegistryPacer({ now: () => 1e12 }, 1);
  await pacer.waitTurn('a.test', requested);
  const controller = new AbortController();
  const waiting = pacer.waitTurn('a.test', { ...requested, signal: controller.signal });
  controller.abort(new Error('Still waiting'));
  await expect(waiting).rejects.toThrow('Still waiting');
});

it('backs off for longer each time, until the server answers', async () => {
  let now = 1e12;
  const pacer = new RegistryPacer({ now: () => now }, 60);
  const throttle = () => pacer.throttled('a.test', 'Slow down', null).retryAfterMs;
  expect([throttle(), throttle()]).toEqual([60_000, 60_000]);
  await expect(pacer.waitTurn('a.test', scheduled)).rejects.toBeInstanceOf(Postponement);
  now += 60_000;
  expect(throttle()).toBe(120_000);
  now += 120_000;
  pacer.answered('a.test');
  expect(throttle()).toBe(60_000);
});
