import type * as Locate from '../datasources/geo/locate.ts';
import type { DnsClient } from '../datasources/net/dns-client.ts';
import { codeOf, messageOf } from '../model/errors.ts';
import type { Whereabouts } from '../model/hosting.ts';
import { ScanFailure } from '../model/outcome.ts';
import { threadModule } from './analysis-pool.ts';
import type { Services } from './services.ts';

export const LOCATE = threadModule<typeof Locate>(import.meta.url, '../datasources/geo/locate');

const MAX_ADDRESSES = 4;

/** A host's IPv4 addresses, or else its IPv6 ones. Sorted, since resolvers shuffle them. */
export async function addressesOf(dns: DnsClient, host: string, signal: AbortSignal): Promise<string[]> {
  for (const type of ['A', 'AAAA'] as const) {
    const { answers } = await dns.query(host, type, signal);
    const addresses = answers.flatMap((answer) => (answer.type === type ? [answer.data] : []));
    if (addresses.length > 0) return addresses.sort().slice(0, MAX_ADDRESSES);
  }
  return [];
}

/** Throws a ScanFailure when a GeoIP file is missing or corrupt. */
export async function whereaboutsOf(
  { analysis, settings }: Pick<Services, 'analysis' | 'settings'>,
  addresses: string[],
  signal: AbortSignal,
): Promise<Whereabouts[]> {
  try {
    return await analysis.run(signal, LOCATE, 'locate', settings.geo, addresses);
  } catch (error) {
    throw codeOf(error) === 'data-file' ? new ScanFailure('data-file', messageOf(error)) : error;
  }
}
