import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { useApi } from '../support/api.ts';
import { bluefrog } from '../support/command.ts';
import { scratchFolder } from '../support/stores.ts';

const world = useApi({ BLUEFROG_DISCOVERY_SKIP_KEYWORDS: 'casino' });
const IMPORT = `mutation ($input: DomainImportInput!) {
  domainImport(input: $input) { added known rejected rejects { line problem } userErrors { code message } }
}`;
const run = async (input, api = world.admin) => (await api.post(IMPORT, { input })).data.domainImport;
const sourceOf = async (name) =>
  (await world.admin.post(`{ domain(name: "${name}") { discovery { source } } }`)).data.domain?.discovery
    .source;

test('imports a list, and reports its rejected lines in order', async () => {
  const text = 'z.test\nzz top\nhttps://www.z.test/\ncasino.test\n1.2.3.4\nmail.a.test';
  expect(await run({ text })).toEqual({
    ...{ added: 2, known: 1, rejected: 3, userErrors: [] },
    rejects: [
      { line: 2, problem: expect.stringContaining('"zz top"') },
      { line: 4, problem: expect.stringContaining('SKIP_KEYWORDS') },
      { line: 5, problem: expect.stringContaining('IP address') },
    ],
  });
  expect(await sourceOf('a.test')).toBe('import');
  expect((await world.admin.post('{ discoveryStatus { backlog } }')).data.discoveryStatus.backlog).toBe(2);
});

test('keeps what came before a fault in the file', async () => {
  expect(await run({ base64: gzipSync('before.test\n"never closed\n').toString('base64') })).toMatchObject({
    added: 1,
    userErrors: [{ code: 'INVALID', message: expect.stringContaining('line 2') }],
  });
  expect(await sourceOf('before.test')).toBe('import');
});

test('tracks the names for a user, as written and whatever the rules', async () => {
  const member = await world.admin.newMember();
  const input = {
    text: 'app.mine.test\nbad name\ncasino.test',
    trackFor: member.userId,
    group: 'Clients',
    refreshHours: 6,
  };
  expect(await run(input)).toMatchObject({ added: 2, known: 0, rejects: [{ line: 2 }] });
  expect(await run(input)).toMatchObject({ added: 0, known: 2 });
  const { data } = await member.post(
    '{ viewer { trackedDomains { nodes { domain { name } group refreshHours } } } }',
  );
  expect(data.viewer.trackedDomains.nodes).toEqual(
    ['app.mine.test', 'casino.test'].map((name) => ({ domain: { name }, group: 'Clients', refreshHours: 6 })),
  );
  expect(await run({ text: 'theirs.test' }, member)).toMatchObject({
    added: 0,
    userErrors: [{ code: 'FORBIDDEN' }],
  });
  expect((await member.post('{ discoveryStatus { backlog } }')).errors[0].message).toContain('admin');
});

test.each([
  [{}, 'either text or base64'],
  [{ base64: 'a.test' }, 'not base64'],
  [{ text: ' \n' }, 'no records'],
  [{ text: 'a.test', group: 'Clients' }, 'needs a user'],
  [{ text: 'a.test', trackFor: 'nobody@agency.test' }, 'no user'],
  [{ text: 'a.test', trackFor: 'admin', refreshHours: 0 }, 'from 1 to'],
])('refuses %j', async (input, cause) => {
  expect((await run(input)).userErrors).toMatchObject([{ message: expect.stringContaining(cause) }]);
});

test('the command imports beside a running server, and stops at a full disk', async () => {
  const file = join(scratchFolder(), 'top.csv.gz');
  writeFileSync(file, gzipSync('1,first.test\r\n2,co.uk\r\n3,first.test\r\n'));
  const command = (more) =>
    bluefrog(['import', 'domains', file, '--json'], { ...world.environment, ...more });
  const cramped = await command({ BLUEFROG_DISCOVERY_MIN_FREE_MB: '1000000000' });
  expect(cramped).toMatchObject({ code: 1, stderr: expect.stringContaining('MIN_FREE_MB') });
  const { code, stdout, stderr } = await command();
  expect([code, JSON.parse(stdout)]).toEqual([1, { added: 1, known: 1, rejected: 1 }]);
  expect(stderr).toContain('Line 2: "co.uk" is a public suffix');
  expect(await sourceOf('first.test')).toBe('import');
});
