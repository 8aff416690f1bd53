import type { EmailReasonCode } from '../../model/email-validation.ts';
import { ScanFailure } from '../../model/outcome.ts';
import type { Services } from '../services.ts';
import { addressesOf } from '../whereabouts.ts';

export interface MailHost {
  name: string;
  address: string;
  /** The domain prefers another host. */
  isBackup: boolean;
}

export type MailRoute = { hasMxRecord: boolean } & (
  { deadEnd: EmailReasonCode } | { hosts: [MailHost, ...MailHost[]] }
);

const MAX_LOOKUPS = 10;
const MAX_HOSTS = 3;

async function lookUp({ dns, settings }: Services, domain: string, signal: AbortSignal): Promise<MailRoute> {
  const { exists, answers } = await dns.query(domain, 'MX', signal);
  const records = answers.flatMap((answer) => (answer.type === 'MX' ? [answer.data] : []));
  const exchanges = records
    .map(({ exchange, preference = 0 }) => ({ name: exchange.toLowerCase().replace(/\.$/, ''), preference }))
    .filter(({ name }) => name !== '')
    .sort((a, b) => a.preference - b.preference || a.name.localeCompare(b.name));
  const hasMxRecord = exchanges.length > 0;
  if (records.length > 0 && !hasMxRecord) return { hasMxRecord, deadEnd: 'null-mx' };

  // Only without any MX record is the domain its own mail host.
  const candidates = hasMxRecord ? exchanges.slice(0, MAX_LOOKUPS) : [{ name: domain, preference: 0 }];
  const hosts: MailHost[] = [];
  let failure: ScanFailure | undefined;
  for (const { name, preference } of candidates) {
    if (hosts.length === (settings.emails.smtpProbe ? MAX_HOSTS : 1)) break;
    try {
      const [address] = await addressesOf(dns, name, signal);
      if (address) hosts.push({ name, address, isBackup: preference !== candidates[0]?.preference });
    } catch (error) {
      if (signal.aborted || !(error instanceof ScanFailure)) throw error;
      failure ??= error;
    }
  }
  const [first, ...others] = hosts;
  if (first && !exists) {
    throw new ScanFailure(
      'dns-failure',
      `The resolver has an address for ${domain}, yet answered NXDOMAIN for MX.`,
    );
  }
  if (first) return { hasMxRecord, hosts: [first, ...others] };
  if (failure) throw failure;
  return { hasMxRecord, deadEnd: exists ? 'no-mail-server' : 'no-such-domain' };
}

/** Where a domain's mail goes, best host first. Throws a ScanFailure when DNS cannot tell. */
export async function findMailRoute(
  services: Services,
  domain: string,
  signal: AbortSignal,
): Promise<MailRoute> {
  const route = await lookUp(services, domain, signal);
  if (
    'deadEnd' in route &&
    route.deadEnd !== 'null-mx' &&
    (await services.breaker.blamesOwnNetwork(domain))
  ) {
    const doubt = 'but most sites that were recently up cannot be reached either, so it may be cut off.';
    throw new ScanFailure('own-network', `The resolver has no mail server for ${domain}, ${doubt}`);
  }
  return route;
}
