import { expect, onTestFinished, test } from 'vitest';
import { FIRST_ADMIN } from '../../../src/core/accounts.ts';
import { Registry } from '../../../testnet/registry.ts';
import { page } from '../../../testnet/handlers.ts';
import { NO_BROWSER, useWorld } from '../../support/world.ts';

const world = useWorld(NO_BROWSER);

test("scheduled look-ups beyond a registry's pace are put off, leave no check, and hold no visit", async () => {
  const registry = await Registry.start(world.net);
  const app = await world.openApp({
    ...registry.environment,
    BLUEFROG_REGISTRY_REQUESTS_PER_MINUTE: '1',
    BLUEFROG_CRTSH_URL: 'off',
  });
  onTestFinished(() => app.close().then(() => registry.close()));
  const names = ['a', 'b', 'c', 'd', 'e', 'f'].map((label) => `${label}.test`);
  world.net.add(...names.map((name) => ({ name, handler: page(name) })));
  await app.core.tracking.track(FIRST_ADMIN, { names });
  await app.runner.runDue();

  const outcomes = (await app.core.domains.checks(names)).map(
    (checks) => checks.find(({ scanner }) => scanner === 'whois').outcome,
  );
  expect(new Set(outcomes)).toEqual(new Set(['OK', null]));
  const due = await app.runner.nextDue(names.filter((_, index) => outcomes[index] === null));
  for (const times of due)
    expect((times.get('whois').getTime() - Date.now()) / 60_000).toSatisfy(
      (minutes) => minutes > 0 && minutes < 60,
    );
});
