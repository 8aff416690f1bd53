import { expect, test } from 'vitest';
import { AddressGuard } from '../../../src/datasources/net/address-guard.ts';

// Only the pure check sees these addresses. Nothing here opens a socket.
const guard = new AddressGuard([]);

test.for([
  ...['0.0.0.0', '0.1.2.3', '10.0.0.1', '100.64.0.0', '100.127.255.255', '127.0.0.1', '127.255.255.254'],
  ...['169.254.0.1', '172.16.0.0', '172.31.255.255', '192.0.0.8', '192.0.2.1', '192.88.99.1', '192.168.1.1'],
  ...[
    '198.18.0.1',
    '198.19.255.255',
    '198.51.100.1',
    '203.0.113.1',
    '224.0.0.1',
    '240.0.0.1',
    '255.255.255.255',
  ],
  ...[
    '::',
    '::1',
    'fe80::1',
    'fe80::1%eth0',
    'fec0::1',
    'fc00::1',
    'fd12::1',
    'ff02::1',
    '100::1',
    '4000::1',
  ],
  ...['2001:db8::1', '3fff::1', '2001::1', '2001:2::1', '2002:a00:1::1', '64:ff9b:1::1'],
  ...['::ffff:10.0.0.1', '::ffff:7f00:1', '::10.0.0.1', '::ffff:0:a00:1', '64:ff9b::a00:1'],
  ...['', 'localhost', '8.8.8', '0x8.8.8.8', '134744072', '010.8.8.8', '8.8.8.8 ', '8.8.8.256'],
])('refuses %j', (address) => expect(guard.allows(address)).toBe(false));

test.for([
  ...[
    '1.1.1.1',
    '9.255.255.255',
    '11.0.0.0',
    '100.63.255.255',
    '100.128.0.0',
    '172.15.255.255',
    '172.32.0.0',
  ],
  ...['223.255.255.255', '2606:4700::1', '2a00:1450::1', '::ffff:1.1.1.1', '64:ff9b::101:101'],
])('allows %s', (address) => expect(guard.allows(address)).toBe(true));

test("allows the operator's networks, and nothing beside them", () => {
  const wider = new AddressGuard(['10.1.0.0/16', 'fd00::/64']);
  for (const address of ['10.1.255.255', '::ffff:10.1.0.1', 'fd00::5'])
    expect(wider.allows(address)).toBe(true);
  for (const address of ['10.2.0.0', '127.0.0.1', 'fd00:0:0:1::5']) expect(wider.allows(address)).toBe(false);
});
