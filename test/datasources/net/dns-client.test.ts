import { createSocket } from 'node:dgram';
import { once } from 'node:events';
import dnsPacket from 'dns-packet';
import { expect, test } from 'vitest';
import { DnsClient } from '../../../src/datasources/net/dns-client.ts';
import { DnsServer } from '../../../testnet/dns-server.ts';
import { LOOPBACK } from '../../../testnet/loopback.ts';

const { signal } = new AbortController();
const record = { name: 'a.test', type: 'A', ttl: 77, data: LOOPBACK };
const clientOf = (...servers) => new DnsClient(servers.map(({ port }) => ({ address: LOOPBACK, port })));

async function resolver({ onTestFinished }) {
  const server = new DnsServer();
  await server.start();
  server.set('a.test', [record]);
  onTestFinished(() => server.close());
  return server;
}

/** Answers each query with whatever packets `replies` makes of it. */
async function scripted({ onTestFinished }, replies) {
  const socket = createSocket('udp4').on('message', (bytes, from) => {
    const { id, questions } = dnsPacket.decode(bytes);
    for (const reply of replies(id)) {
      socket.send(dnsPacket.encode({ type: 'response', id, questions, ...reply }), from.port, from.address);
    }
  });
  await once(socket.bind(0, LOOPBACK), 'listening');
  onTestFinished(() => void socket.close());
  return socket.address();
}

test('tells records, none, and no such name apart', async (context) => {
  const client = clientOf(await resolver(context));
  expect(await client.query('a.test', 'A', signal)).toMatchObject({ exists: true, answers: [record] });
  expect(await client.query('a.test', 'MX', signal)).toEqual({ exists: true, answers: [] });
  expect(await client.query('b.test', 'A', signal)).toEqual({ exists: false, answers: [] });
});

test('asks again over TCP when the reply is truncated', async (context) => {
  const server = await resolver(context);
  server.set(
    'a.test',
    Array.from({ length: 200 }, (_, n) => ({ name: 'a.test', type: 'TXT', data: `${n}`.repeat(80) })),
  );
  expect((await clientOf(server).query('a.test', 'TXT', signal)).answers).toHaveLength(200);
});

test.concurrent.for([
  ['servfail', 'dns-failure'],
  ['refused', 'dns-unreachable'],
  ['silence', 'dns-timeout'],
  ['garbage', 'dns-timeout'],
])('fails on lasting %s, and gets past a single one', async ([fault, code], context) => {
  const server = await resolver(context);
  server.fault = () => fault;
  await expect(clientOf(server).query('a.test', 'A', signal)).rejects.toMatchObject({ code });
  let asked = 0;
  server.fault = () => (asked++ === 0 ? fault : null);
  expect((await clientOf(server).query('a.test', 'A', signal)).answers).toHaveLength(1);
});

test('moves to the next resolver, and stays with it', async (context) => {
  const [bad, good] = [await resolver(context), await resolver(context)];
  let asked = 0;
  bad.fault = () => (asked++, 'servfail');
  const client = clientOf(bad, good);
  for (const type of ['A', 'MX', 'NS']) await client.query('a.test', type, signal);
  expect(asked).toBe(1);
});

test('ignores replies to another id or question', async (context) => {
  const answers = [{ ...record, data: '127.0.0.2' }];
  const server = await scripted(context, (id) => [
    { id: id ^ 1, answers },
    { questions: [{ name: 'b.test', type: 'A' }], answers },
    { questions: [], flags: 3 },
    { answers: [record] },
  ]);
  expect(await clientOf(server).query('a.test', 'A', signal)).toMatchObject({ answers: [record] });
});

test('does not take a referral for "no records"', async (context) => {
  const server = await scripted(context, () => [
    { authorities: [{ name: 'test', type: 'NS', data: 'ns.test' }] },
  ]);
  await expect(clientOf(server).query('a.test', 'A', signal)).rejects.toMatchObject({
    code: 'dns-unreachable',
  });
});

test("stops with the signal's reason", async (context) => {
  const [server, controller] = [await resolver(context), new AbortController()];
  server.fault = () => (controller.abort('stop'), 'silence');
  await expect(clientOf(server).query('a.test', 'A', controller.signal)).rejects.toBe('stop');
});
