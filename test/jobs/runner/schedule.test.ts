import { expect, test } from 'vitest';
import { NO_WORK, Schedule } from '../../../src/jobs/runner/schedule.ts';
import { HOUR_MS, MINUTE_MS } from '../../../src/model/clock.ts';

const scanner = (name, floorHours, untrackedHours) => ({
  name,
  lane: 'light',
  floorHours,
  untrackedHours,
  needs: [],
});
const schedule = new Schedule([scanner('quick', 1, 720), scanner('costly', 168, null)]);
const runs = ['quick', 'costly'].map((name) => ({
  scanner: name,
  at: new Date(0),
  failures: 0,
  retryAt: null,
}));
const hoursOf = (domain, work) =>
  Object.fromEntries(
    [...schedule.dueTimes(domain, 'light', { ...NO_WORK, ...work })].map(([name, ms]) => [
      name,
      ms / HOUR_MS,
    ]),
  );

test('a scanner is due after refresh_hours or its floor, whichever is longer, spread over the last 5%', () => {
  const due = Array.from({ length: 500 }, (_, index) =>
    hoursOf(`site${index}.test`, { refresh_hours: 24, runs }),
  );
  const quick = due.map((hours) => hours.quick);
  expect(Math.min(...quick)).toBeCloseTo(22.8, 1);
  expect(Math.max(...quick)).toBeCloseTo(24, 1);
  expect(Math.max(...quick)).toBeLessThanOrEqual(24);
  for (const hours of due) expect(hours.costly / hours.quick).toBeCloseTo(7);
});

test('a tracked domain starts on everything; an untracked one repeats only the light work it has had', () => {
  expect(hoursOf('a.test', { refresh_hours: 24 })).toEqual({ quick: 0, costly: 0 });
  expect(hoursOf('a.test', {})).toEqual({});
  expect(Object.keys(hoursOf('a.test', { runs }))).toEqual(['quick']);
  expect(hoursOf('a.test', { runs }).quick).toBeGreaterThan(683);
});

function retryMinutes(outcome, refresh_hours, retryAfterMs = null) {
  let work = { ...NO_WORK, refresh_hours };
  return Array.from({ length: 4 }, () => {
    const run = schedule.runAfter(
      work,
      { scanner: 'quick', outcome, retryAfterMs, finishedAt: new Date(0) },
      new Date(0),
    );
    work = { ...work, runs: [run] };
    return run.retryAt && run.retryAt.getTime() / MINUTE_MS;
  });
}

const within = (minutes) => expect.toSatisfy((value) => value >= minutes && value <= minutes * 1.2);

test('failures back off, then return to the usual interval', () => {
  expect(retryMinutes('FAILED', 24)).toEqual([within(5), within(15), within(45), null]);
  expect(retryMinutes('FAILED', null)).toEqual([within(60), null, null, null]);
});

test('a refusal is not retried early, and Retry-After is never cut short', () => {
  expect(retryMinutes('BLOCKED', 24)).toEqual([null, null, null, null]);
  expect(retryMinutes('BLOCKED', 1, 10 * HOUR_MS)).toEqual([600, 600, 600, 600]);
});

test('the operator can start a scanner on untracked domains that have been visited', () => {
  const eager = new Schedule([{ ...scanner('extra', 24, 720), startsUntracked: true }]);
  expect([...eager.dueTimes('a.test', 'light', { ...NO_WORK, runs })]).toEqual([['extra', 0]]);
  expect([...eager.dueTimes('a.test', 'light', NO_WORK)]).toEqual([]);
});

test('a postponed scanner comes back at its turn, and has not failed', () => {
  const attempt = {
    scanner: 'quick',
    outcome: 'BLOCKED',
    retryAfterMs: 5000,
    finishedAt: new Date(0),
    isPostponed: true,
  };
  expect(schedule.runAfter({ ...NO_WORK, runs }, attempt, new Date(0))).toMatchObject({
    failures: 0,
    retryAt: new Date(5000),
  });
});
