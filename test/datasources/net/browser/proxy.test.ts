import { once } from 'node:events';
import { request } from 'node:http';
import { connect } from 'node:net';
import { buffer, text } from 'node:stream/consumers';
import { gzipSync } from 'node:zlib';
import { afterEach, beforeEach, expect, test } from 'vitest';
import { BrowserProxy } from '../../../../src/datasources/net/browser/proxy.ts';
import { raw, send } from '../../../../testnet/handlers.ts';
import { CLOSED_ADDRESS } from '../../../../testnet/testnet.ts';
import { useWorld } from '../../../support/world.ts';

const world = useWorld();
let proxy: BrowserProxy;
let port: number;

beforeEach(async () => {
  proxy = new BrowserProxy(world.app.services.dialer, () => {});
  port = Number((await proxy.listen()).split(':')[1]);
});
afterEach(() => proxy.close());

async function ask(url: string, body?: string) {
  const headers = { host: new URL(url).host, 'proxy-connection': 'keep-alive' };
  const method = body ? 'POST' : 'GET';
  const [reply] = await once(
    request({ host: '127.0.0.1', port, path: url, method, headers }).end(body),
    'response',
  );
  return { status: reply.statusCode, headers: reply.headers, body: await buffer(reply) };
}

test('passes a reply on still compressed, with its repeated headers', async () => {
  const body = gzipSync('frog '.repeat(1000));
  const headers = { 'content-encoding': 'gzip', 'set-cookie': ['a=1', 'b=2'] };
  world.net.add({ name: 'zipped.test', handler: send(404, body, headers) });
  expect(await ask('http://zipped.test/')).toMatchObject({ status: 404, headers, body });
});

test('passes a request on as written, over one connection, without naming itself', async () => {
  const seen: unknown[] = [];
  const ports = new Set();
  world.net.add({
    name: 'echo.test',
    handler: async (request, response) => {
      ports.add(request.socket.remotePort);
      seen.push([request.url, request.headers['proxy-connection'], await text(request)]);
      response.end();
    },
  });
  await ask('http://echo.test//a/%2e?b={}', 'posted');
  await ask('http://echo.test/');
  expect(seen).toEqual([
    ['//a/%2e?b={}', undefined, 'posted'],
    ['/', undefined, ''],
  ]);
  expect(ports.size).toBe(1);
});

test('serves a page whose header holds a control byte', async () => {
  world.net.add({ name: 'odd.test', handler: raw('HTTP/1.1 200 OK\r\nx-odd: a\x01b\r\n\r\nFine') });
  expect((await ask('http://odd.test/')).body.toString()).toBe('Fine');
});

test('hangs up rather than make up a reply or finish a broken one', async () => {
  world.net.add(
    { name: 'closed.test', address: CLOSED_ADDRESS, handler: raw('') },
    { name: 'short.test', handler: raw('HTTP/1.1 200 OK\r\ncontent-length: 99\r\n\r\nHalf') },
    { name: 'status.test', handler: raw('HTTP/1.1 007 Odd\r\n\r\n') },
  );
  for (const name of ['closed', 'short', 'status', 'unknown'])
    await expect(ask(`http://${name}.test/`)).rejects.toMatchObject({ code: 'ECONNRESET' });
});

test.each(['GET / HTTP/1.1', 'CONNECT [:99999 HTTP/1.1', 'nonsense'])('survives %s', async (line) => {
  const socket = connect(port, '127.0.0.1');
  socket.write(`${line}\r\nhost: none.test\r\n\r\n`);
  expect(await text(socket)).not.toContain(' 200 ');
});

test('ends its tunnels and stops listening when closed', async () => {
  world.net.add({ name: 'tunnel.test', handler: raw('') });
  const socket = connect(port, '127.0.0.1');
  socket.write('CONNECT tunnel.test:80 HTTP/1.1\r\n\r\n');
  expect(String(await once(socket, 'data'))).toContain(' 200 ');
  await Promise.all([proxy.close(), once(socket, 'close')]);
  await expect(ask('http://tunnel.test/')).rejects.toMatchObject({ code: 'ECONNREFUSED' });
});
