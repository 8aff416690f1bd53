import { afterAll, expect, test } from 'vitest';
import { checkGreenHosting } from '../../src/datasources/green-check.ts';
import { startGreenCheck } from '../../testnet/green-check.ts';
import { send } from '../../testnet/handlers.ts';
import { useWorld } from '../support/world.ts';

const world = useWorld();
const directory = await startGreenCheck(['green.test']);
afterAll(() => directory.close());

function check(host: string, url = directory.environment.BLUEFROG_GREENCHECK_URL) {
  return checkGreenHosting(
    world.app.services.serviceClient,
    new URL(url),
    host,
    new AbortController().signal,
  );
}

test('reads both answers, with or without a final slash in the setting', async () => {
  expect(await check('green.test')).toEqual({ isGreen: true, hostedBy: 'Windmill Hosting' });
  const url = directory.environment.BLUEFROG_GREENCHECK_URL.slice(0, -1);
  expect(await check('grey.test', url)).toEqual({ isGreen: false, hostedBy: null });
});

test.each([
  [503, '{"green":false}', 'service-error'],
  [429, '', 'service-error'],
  [200, '<h1>Maintenance</h1>', 'service-nonsense'],
  [200, 'null', 'service-nonsense'],
  [200, '[]', 'service-nonsense'],
  [200, '{"green":"false"}', 'service-nonsense'],
])('HTTP %i with %s is no answer', async (status, body, code) => {
  directory.faults.set('fault.test', send(status, body));
  await expect(check('fault.test')).rejects.toMatchObject({ code });
});
