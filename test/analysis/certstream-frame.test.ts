import fc from 'fast-check';
import { expect, test } from 'vitest';
import { readFrame } from '../../src/analysis/certstream-frame.ts';
import { certificateMessage, STREAM_PATHS } from '../../testnet/certstream.ts';

test.each(STREAM_PATHS)("reads the leaf's names from %s", (path) => {
  const hosts = ['*.a.test', 'a.test'];
  expect(readFrame(certificateMessage(path, hosts, 1, 1_700_000_000_500))).toEqual({
    hosts,
    seenAt: path === '/domains-only' ? undefined : new Date(1_700_000_000_500),
  });
});

test.each([
  ['{"message_type":"heartbeat","timestamp":1}', 'other'],
  [
    '{"message_type":"certificate_update","data":{"leaf_cert":{"all_domains":null},"seen":1e300}}',
    { hosts: [] },
  ],
  [`{"message_type":"dns_entries","data":[1,null,"a.test","${'x'.repeat(300)}"]}`, { hosts: ['a.test'] }],
  ['{"message_type":"certificate_update","data":null}', 'bad'],
  ['{"message_type":"dns_entries","data":["a.te', 'bad'],
  ['null', 'bad'],
])('reads %s', (text, frame) => expect(readFrame(text)).toEqual(frame));

test('any message is read, or called bad', () => {
  const update = fc.record({ seen: fc.jsonValue(), leaf_cert: fc.record({ all_domains: fc.jsonValue() }) });
  const message = fc.record({
    message_type: fc.constantFrom('dns_entries', 'certificate_update'),
    data: fc.oneof(fc.jsonValue(), update),
  });
  const property = fc.property(message, (given) => {
    const frame = readFrame(JSON.stringify(given));
    if (frame === 'bad') return;
    expect(frame.hosts.every((host) => typeof host === 'string')).toBe(true);
    expect(frame.seenAt?.getTime()).not.toBeNaN();
  });
  fc.assert(property, { seed: 6, numRuns: 300 });
});
