import { silence } from '../handlers.ts';
import { CLOSED_ADDRESS, type Site } from '../testnet.ts';
import { zone } from './kit/zone.ts';

const name = 'corner-video-rental.test';

/** Still in DNS, but nothing listens at its address. */
export const dead: Site = {
  name,
  address: CLOSED_ADDRESS,
  handler: silence,
  records: zone(name, { host: 'coastnet.test' }),
};
