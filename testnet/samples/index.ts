import type { Site } from '../testnet.ts';
import { agency } from './agency.ts';
import { challenged } from './challenged.ts';
import { dead } from './dead.ts';
import { formerName } from './former-name.ts';
import { parked } from './parked.ts';
import { restaurant } from './restaurant.ts';
import { shop } from './shop.ts';
import { singlePageApp } from './single-page-app.ts';
import { slowHotel } from './slow-hotel.ts';

export const UNREGISTERED_NAME = 'never-registered.test';

export const SAMPLE_SITES: Site[] = [
  shop,
  agency,
  singlePageApp,
  restaurant,
  parked,
  slowHotel,
  challenged,
  dead,
  formerName,
];

/** What the demo tracks: the sites, and a name that does not exist in DNS. */
export const SAMPLE_NAMES: string[] = [...SAMPLE_SITES.map(({ name }) => name), UNREGISTERED_NAME];
