import { isIP } from 'node:net';
import ipaddr from 'ipaddr.js';

type Address = ipaddr.IPv4 | ipaddr.IPv6;

const GLOBAL_UNICAST = ipaddr.parseCIDR('2000::/3');
const NAT64 = ipaddr.parseCIDR('64:ff9b::/96');

function within(address: Address, [network, bits]: [Address, number]): boolean {
  return address.kind() === network.kind() && address.match(network, bits);
}

/** An IPv6 address that only wraps an IPv4 one is judged as that. */
function unwrap(text: string): Address {
  const address = ipaddr.process(text);
  return within(address, NAT64) ? ipaddr.fromByteArray(address.toByteArray().slice(12)) : address;
}

/** Decides which addresses a scan may reach: public unicast ones, and those the operator allows. */
export class AddressGuard {
  readonly #allowed: [Address, number][];

  constructor(allowNetworks: readonly string[]) {
    this.#allowed = allowNetworks.map((network) => ipaddr.parseCIDR(network));
  }

  allows(text: string): boolean {
    // ipaddr also reads forms such as 0x8.8.8.8, which a socket would look up as a name.
    if (!isIP(text) || !ipaddr.isValid(text)) return false;
    const address = unwrap(text);
    if (this.#allowed.some((network) => within(address, network))) return true;
    return address.range() === 'unicast' && (address.kind() === 'ipv4' || within(address, GLOBAL_UNICAST));
  }
}
