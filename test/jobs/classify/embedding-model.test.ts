import { mkdirSync, mkdtempSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, describe, expect, onTestFinished, test } from 'vitest';
import { EmbeddingModel, verifyClassifier } from '../../../src/jobs/classify/embedding-model.ts';
import { createServices } from '../../../src/jobs/services.ts';
import { readSettings } from '../../../src/model/settings.ts';
import { page, send } from '../../../testnet/handlers.ts';
import { ModelHub } from '../../../testnet/model-hub.ts';
import { useApi } from '../../support/api.ts';
import { TINY_MODEL } from '../../support/tiny-model.ts';

const hub = await ModelHub.start();
hub.models.set('frog/tiny', TINY_MODEL);
const root = mkdtempSync(join(tmpdir(), 'bluefrog-models-'));
afterAll(async () => {
  await hub.close();
  rmSync(root, { recursive: true, force: true });
});

const settingsFor = (model) =>
  readSettings({ ...hub.environment, BLUEFROG_DATA_DIR: root, BLUEFROG_CLASSIFY_EMBEDDING_MODEL: model });

function classifier(name, clock = { now: () => 0 }) {
  const services = createServices({ settings: settingsFor(name), clock } as never);
  onTestFinished(() => services.shutdown.abort());
  const model = new EmbeddingModel(name, services);
  const digest = {
    host: 'a.test',
    title: 'Bengoshi',
    description: null,
    schemaTypes: [],
    technologies: [],
    text: '',
  };
  return (isRequested = true) =>
    model.classify({ signal: services.shutdown.signal, isRequested: () => isRequested }, digest, []);
}

function folderWith(files) {
  const folder = mkdtempSync(join(root, 'own-'));
  for (const [name, content] of Object.entries(files)) writeFileSync(join(folder, name), content as Buffer);
  return folder;
}

describe('in a scan', () => {
  const world = useApi({ ...hub.environment, BLUEFROG_CLASSIFY_EMBEDDING_MODEL: 'frog/tiny' });

  test.for([
    [
      'Sakura Ryokan',
      { category: 'travel-lodging', model: 'frog/tiny', evidence: ['embedding: travel-lodging 1.00'] },
    ],
    ['Dental Clinic', { category: 'health', model: 'frog/tiny' }],
    ['Sakura', { category: 'unknown', siteType: 'UNKNOWN', model: 'frog/tiny' }],
    ['Buy this domain', { siteType: 'PARKED', model: null }],
  ])('%s', async ([title, expected]) => {
    const name = `${title.toLowerCase().replaceAll(' ', '-')}.test`;
    world.net.add({ name, handler: page(title, 'Yokoso. '.repeat(30)) });
    await world.scan(name, 'classify');
    const { data } = await world.admin.post(
      `{ domain(name: "${name}") { classification { siteType category model evidence } } }`,
    );
    expect(data.domain.classification).toMatchObject(expected);
  });
});

describe('when it cannot be loaded', () => {
  const world = useApi({ ...hub.environment, BLUEFROG_CLASSIFY_EMBEDDING_MODEL: 'frog/misspelt' });

  test('the check fails, and the rules do not answer in its place', async () => {
    world.net.add({ name: 'hotel.test', handler: page('Harbour Hotel', 'Rooms and suites by the beach.') });
    const { step, facts } = await world.scan('hotel.test', 'classify');
    expect(step).toMatchObject({ outcome: 'FAILED', reason: expect.stringContaining('frog/misspelt') });
    expect(facts?.site_category ?? null).toBeNull();
  });
});

test('a name is downloaded once, and not by verify', async () => {
  hub.requests.length = 0;
  expect(await verifyClassifier(settingsFor(''))).toBe('Built-in rules');
  expect(await verifyClassifier(settingsFor('frog/tiny'))).toContain('first scan');
  const classify = classifier('frog/tiny');
  await Promise.all([classify(), classify()]);
  expect((await classifier('frog/tiny')()).category).toBe('legal');
  expect(hub.requests.filter((url) => url.startsWith('/kept'))).toHaveLength(2);
});

test.for([
  ['service-error', send(503, '')],
  ['service-error', undefined],
  ['service-nonsense', Buffer.from('<html>Sign in</html>')],
])('a bad download is %s, is not kept, and is tried again later (%#)', async ([code, weights]) => {
  const owner = `owner${hub.models.size}`;
  mkdirSync(join(root, 'models', owner), { recursive: true });
  hub.models.set(`${owner}/m`, { ...TINY_MODEL, 'model.onnx': weights });
  let now = 0;
  const classify = classifier(`${owner}/m`, { now: () => now });
  await expect(classify()).rejects.toMatchObject({ code });
  expect(readdirSync(join(root, 'models', owner))).toEqual([]);
  hub.models.set(`${owner}/m`, TINY_MODEL);
  await expect(classify()).rejects.toMatchObject({ code });
  now += 3_600_000;
  expect((await classify()).category).toBe('legal');
});

test('a folder needs no hub, and scheduled scans beyond the line are put off', async () => {
  hub.requests.length = 0;
  const folder = folderWith(TINY_MODEL);
  expect(await verifyClassifier(settingsFor(folder))).toContain(folder);
  const classify = classifier(folder);
  const line = Promise.all(Array.from({ length: 20 }, () => classify()));
  await expect(classify(false)).rejects.toThrow('busy');
  expect((await line).map(({ category }) => category)).toEqual(Array(20).fill('legal'));
  expect(hub.requests).toEqual([]);
});

test.for([{}, { ...TINY_MODEL, 'tokenizer.json': '{' }])('a bad folder is named (%#)', async (files) => {
  const folder = folderWith(files);
  await expect(verifyClassifier(settingsFor(folder))).rejects.toThrow(folder);
  await expect(classifier(folder)()).rejects.toMatchObject({ code: 'data-file', outcome: 'SKIPPED' });
});

test.for(['tiny', 'frog/../tiny', 'https://hub.test/frog/tiny'])('%s is no name or folder', (model) => {
  expect(() => settingsFor(model)).toThrow('BLUEFROG_CLASSIFY_EMBEDDING_MODEL');
});
