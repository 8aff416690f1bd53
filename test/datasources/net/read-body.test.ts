import { createHash } from 'node:crypto';
import { once } from 'node:events';
import { createServer, get } from 'node:http';
import zlib from 'node:zlib';
import { describe, expect, test } from 'vitest';
import { readBody } from '../../../src/datasources/net/read-body.ts';
import { LOOPBACK } from '../../../testnet/loopback.ts';

const MB = 2 ** 20;
/** Text that compresses to about half. */
const textOf = (length) => Buffer.from(createHash('shake128', { outputLength: length / 2 }).digest('hex'));

const CODINGS = [
  ['identity', (bytes) => bytes],
  ['gzip', zlib.gzipSync],
  ['deflate', zlib.deflateSync],
  ['deflate', zlib.deflateRawSync],
  ['br', (bytes) => zlib.brotliCompressSync(bytes, { params: { [zlib.constants.BROTLI_PARAM_QUALITY]: 1 } })],
  ['zstd', zlib.zstdCompressSync],
  ['gzip, deflate', (bytes) => zlib.deflateSync(zlib.gzipSync(bytes))],
  ['gzip', (plain) => plain],
];

/** Reads what `send` writes, after `meanwhile` has had the response. */
async function read({ onTestFinished }, coding, send, { maxBytes = 8 * MB, meanwhile } = {}) {
  const server = createServer((_, response) => send(response.writeHead(200, { 'content-encoding': coding })));
  await once(server.listen(0, LOOPBACK), 'listening');
  onTestFinished(() => void server.close().closeAllConnections());
  const deadline = new AbortController();
  const request = get({ host: LOOPBACK, port: server.address().port, agent: false, signal: deadline.signal });
  const [response] = await once(
    request.on('error', () => {}),
    'response',
  );
  await meanwhile?.(response, deadline);
  return readBody(response, maxBytes, deadline.signal);
}

// The first is decoded at once and the second as a stream. The third is short only as sent.
describe.for([
  ['short', textOf(20_000)],
  ['long', textOf(600_000)],
  ['repetitive', Buffer.alloc(MB, 'abc')],
])('a %s body', ([, page]) => {
  test.for(CODINGS)('in %s is read whole, into memory of its own', async ([coding, encode], context) => {
    const sent = encode(page);
    const { body, ...rest } = await read(context, coding, (response) => response.end(sent));
    expect(rest).toEqual({ truncated: null, transferBytes: sent.length });
    expect(page.equals(body)).toBe(true);
    expect(body.buffer.byteLength).toBe(page.length);
  });

  test.for(CODINGS)('in %s is cut at its cap', async ([coding, encode], context) => {
    const maxBytes = page.length - 1;
    const { body, truncated } = await read(context, coding, (reply) => reply.end(encode(page)), { maxBytes });
    expect(truncated.code).toBe('too-large');
    expect(page.subarray(0, maxBytes).equals(body)).toBe(true);
  });

  test.for(CODINGS.slice(0, 2))('in %s may fill its cap', async ([coding, encode], context) => {
    const options = { maxBytes: page.length };
    const { body, truncated } = await read(context, coding, (reply) => reply.end(encode(page)), options);
    expect([body.length, truncated]).toEqual([page.length, null]);
  });

  test.for(CODINGS.slice(0, 2))(
    'in %s that breaks off is kept as far as it came',
    async ([coding, encode], context) => {
      const breakOff = (response) =>
        response.write(encode(page).subarray(0, -20), () => response.socket.end());
      const { body, truncated } = await read(context, coding, breakOff);
      expect(truncated.code).toBe('connection-reset');
      expect(body.length).toBeGreaterThan(page.length / 2);
      expect(page.subarray(0, body.length).equals(body)).toBe(true);
    },
  );

  test.for(CODINGS.filter(([coding], index) => index > 0 && coding !== 'gzip').concat([CODINGS[1]]))(
    'whose %s stream lacks its end is not taken for whole',
    async ([coding, encode], context) => {
      const { truncated } = await read(context, coding, (reply) => reply.end(encode(page).subarray(0, -5)));
      expect(truncated?.code).toBe('http-malformed');
    },
  );
});

describe.for([
  ['short', textOf(20_000)],
  ['long', textOf(600_000)],
])('a %s body without a length', ([, page]) => {
  const ENDS = {
    closes: (socket) => socket.end(),
    resets: (socket) => socket.resetAndDestroy(),
    stalls: (_, deadline) => deadline.abort(),
  };
  const gzipped = zlib.gzipSync(page);

  test.for([
    ['plain', 'closes', undefined, 'identity', page],
    ['plain', 'resets', 'connection-reset', 'identity', page],
    ['plain', 'stalls', 'http-timeout', 'identity', page],
    ['mislabelled', 'resets', 'connection-reset', 'gzip', page],
    ['wholly compressed', 'resets', undefined, 'gzip', gzipped],
    ['wholly compressed', 'stalls', undefined, 'gzip', gzipped],
    ['partly compressed', 'resets', 'connection-reset', 'gzip', gzipped.subarray(0, -8)],
    ['partly compressed', 'stalls', 'http-timeout', 'gzip', gzipped.subarray(0, -8)],
  ])('%s, whose server %s, has the fault %s', async ([, end, code, coding, sent], context) => {
    let socket;
    const send = (response) => {
      socket = response.socket;
      socket.write(`HTTP/1.1 200 OK\r\ncontent-encoding: ${coding}\r\n\r\n`);
      socket.write(sent);
    };
    const meanwhile = (response, deadline) => {
      let size = 0;
      response.on('data', (chunk) => {
        if ((size += chunk.length) === sent.length) setImmediate(ENDS[end], socket, deadline);
      });
    };
    const { body, truncated } = await read(context, coding, send, { meanwhile });
    expect(truncated?.code).toBe(code);
    expect(page.equals(body)).toBe(true);
  });
});

test.for(CODINGS)('an empty body labelled %s is whole', async ([coding], context) => {
  const { body, truncated } = await read(context, coding, (response) => response.end());
  expect([body.length, truncated]).toEqual([0, null]);
});

test('a body that stalls is kept as far as it came by the deadline', async (context) => {
  const page = textOf(20_000);
  const stall = (response) => response.write(zlib.gzipSync(page).subarray(0, -8));
  const meanwhile = (response, deadline) =>
    void response.once('data', () => setImmediate(() => deadline.abort()));
  const { body, truncated } = await read(context, 'gzip', stall, { meanwhile });
  expect(truncated.code).toBe('http-timeout');
  expect(page.equals(body)).toBe(true);
});

test('a reply that was closed before we began to read does not hang', async (context) => {
  const meanwhile = async (response, deadline) => {
    deadline.abort();
    await new Promise((resolve) => response.on('close', resolve));
  };
  const { truncated } = await read(context, 'identity', (response) => response.write('a'), { meanwhile });
  expect(truncated.code).toBe('http-timeout');
});
