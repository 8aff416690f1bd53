import { DAY_MS } from '../src/model/clock.ts';
import { ctEntry } from './ct-entries.ts';
import { CtServer } from './ct-logs.ts';
import { DomainListServer } from './domain-lists.ts';
import { page } from './handlers.ts';
import type { Testnet } from './testnet.ts';

const NEW_SITES = {
  'harbour-bakery.test': 'Harbour Bakery: sourdough and pastries',
  'northside-physio.test': 'Northside Physiotherapy',
  'tidewater-kayaks.test': 'Tidewater Kayaks: tours and hire',
};

/** Two logs and a day of WhoisDS, which lead the demo to sites that nobody told it of. */
export async function startSampleFeeds(
  net: Testnet,
): Promise<{ environment: Record<string, string>; close(): Promise<void> }> {
  const [ct, lists] = await Promise.all([CtServer.start(), DomainListServer.start()]);
  net.add(...Object.entries(NEW_SITES).map(([name, title]) => ({ name, handler: page(title) })));
  ct.add('heron', 'rfc6962', [await ctEntry(['harbour-bakery.test', 'order.harbour-bakery.test'])]);
  ct.add('lily', 'tiled', [await ctEntry(['*.northside-physio.test'], { isPrecertificate: true })]);
  lists.publish(new Date(Date.now() - DAY_MS).toISOString().slice(0, 10), ['tidewater-kayaks.test']);
  return {
    environment: {
      ...ct.environment,
      ...lists.environment,
      BLUEFROG_CT_BACKFILL_ENTRIES: '100',
      BLUEFROG_NEW_DOMAINS_DAYS: '1',
    },
    close: async () => void (await Promise.all([ct.close(), lists.close()])),
  };
}
