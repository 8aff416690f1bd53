import { expect, onTestFinished, test, vi } from 'vitest';
import { ModelClient } from '../../../src/jobs/classify/model-client.ts';
import { createServices } from '../../../src/jobs/services.ts';
import { Postponement } from '../../../src/model/outcome.ts';
import { readSettings } from '../../../src/model/settings.ts';
import { ModelServer } from '../../../testnet/model-server.ts';
import { quietLog, useWorld } from '../../support/world.ts';

const world = useWorld();

test('while the model is busy, scheduled scans are put off and requests wait or give up', async () => {
  const server = await ModelServer.start();
  onTestFinished(() => server.close());
  const settings = readSettings({ ...world.environment, ...server.environment });
  const services = createServices({ settings, clock: world.clock, log: quietLog, store: world.app.store });
  const client = new ModelClient(settings.classify.url!, 1);
  const ask = (isRequested, signal = new AbortController().signal) =>
    client.classify({ ...services, signal, isRequested: () => isRequested }, { text: 'hotel' });
  const { answer } = server;
  const held = Promise.withResolvers();
  server.answer = (chat) => (request, response) =>
    void held.promise.then(() => answer(chat)(request, response));

  const first = ask(false);
  await vi.waitFor(() => expect(server.requests).toHaveLength(1), 10_000);
  await expect(ask(false)).rejects.toBeInstanceOf(Postponement);
  const cancel = new AbortController();
  const [cancelled, waiting] = [ask(true, cancel.signal), ask(true)];
  cancel.abort(new Error('Cancelled'));
  await expect(cancelled).rejects.toThrow('Cancelled');
  expect(server.requests).toHaveLength(1);

  held.resolve(null);
  await Promise.all([first, waiting]);
  expect((await ask(false)).category).toBe('travel-lodging');
  expect(server.requests).toHaveLength(3);
});
