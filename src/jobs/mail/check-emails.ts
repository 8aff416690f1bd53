import { setMaxListeners } from 'node:events';
import pLimit from 'p-limit';
import { type Address, formatAddress, isRole, parseAddress } from '../../analysis/mail/address.ts';
import type * as Disposable from '../../analysis/mail/disposable.ts';
import { untilAborted, withDeadline } from '../../model/abort.ts';
import { EMAIL_REASONS, type EmailValidation } from '../../model/email-validation.ts';
import { ScanFailure } from '../../model/outcome.ts';
import { threadModule } from '../analysis-pool.ts';
import type { Services } from '../services.ts';
import { whereaboutsOf } from '../whereabouts.ts';
import { findMailRoute } from './mail-route.ts';
import { type Answer, MailboxProber } from './mailbox-prober.ts';

export interface EmailCheck {
  validation: EmailValidation;
  /** Why nothing was learned. */
  failure: ScanFailure | null;
  /** A later try may say otherwise, so an earlier verdict is the better one. */
  isProvisional: boolean;
}

type Learned = Answer & { hasMxRecord?: boolean };

const DISPOSABLE = threadModule<typeof Disposable>(import.meta.url, '../../analysis/mail/disposable');
const DOMAINS_AT_ONCE = 20;

const proberOf = (services: Services): MailboxProber => new MailboxProber(services);

async function checkDomain(
  services: Services,
  domain: string,
  addresses: Address[],
  signal: AbortSignal,
): Promise<[string, Learned][]> {
  const all = (learn: (address: Address) => Learned): [string, Learned][] =>
    addresses.map((address) => [formatAddress(address), learn(address)]);
  if (domain.startsWith('['))
    return all(() => ({ code: 'unverifiable', detail: 'Address literals are not tried.' }));

  const route = await untilAborted(findMailRoute(services, domain, signal), signal).catch(
    (error: unknown) => {
      if (error instanceof ScanFailure) return error;
      throw error;
    },
  );
  if (route instanceof ScanFailure)
    return all(() => ({ code: 'dns-error', detail: route.message, failure: route }));
  const { hasMxRecord } = route;
  if ('deadEnd' in route) return all(() => ({ code: route.deadEnd, hasMxRecord }));

  const answers = services.settings.emails.smtpProbe
    ? await services.once(proberOf).probe(route.hosts, addresses, signal)
    : null;
  return all((address) => ({
    code: 'not-probed',
    hasMxRecord,
    host: route.hosts[0],
    ...answers?.get(address),
  }));
}

/** A bad GeoIP file costs only the countries. */
async function countriesOf(
  services: Services,
  found: Learned[],
  signal: AbortSignal,
): Promise<Map<string, string | null>> {
  const addresses = [...new Set(found.flatMap(({ host }) => host?.address ?? []))];
  if (addresses.length === 0) return new Map();
  const all = await whereaboutsOf(services, addresses, signal).catch((error: unknown) => {
    if (error instanceof ScanFailure && error.code === 'data-file') return [];
    throw error;
  });
  return new Map(all.map(({ address, place }) => [address, place?.countryCode ?? null]));
}

/** One check for each email, in order. Those still open after `seconds` are UNKNOWN. */
export async function checkEmails(
  services: Services,
  emails: readonly string[],
  seconds: number,
  signal: AbortSignal,
): Promise<EmailCheck[]> {
  const parsed = emails.map(parseAddress);
  const distinct = new Map(parsed.flatMap((address) => (address ? [[formatAddress(address), address]] : [])));
  const byDomain = Map.groupBy(distinct.values(), ({ domain }) => domain);

  const overdue = (): Error => new ScanFailure('timeout', `The ${seconds} s for the whole list ran out.`);
  const found = await withDeadline(signal, seconds * 1000, overdue, (deadline) => {
    setMaxListeners(0, deadline);
    return pLimit(DOMAINS_AT_ONCE).map(byDomain, ([domain, addresses]) =>
      checkDomain(services, domain, addresses, deadline),
    );
  });
  const learned = new Map(found.flat());
  const countries = await countriesOf(services, [...learned.values()], signal);
  const disposable =
    byDomain.size > 0
      ? await services.analysis.run(signal, DISPOSABLE, 'disposableAmong', [...byDomain.keys()])
      : [];

  const checkedAt = new Date(services.clock.now());
  return emails.map((email, index) => {
    const address = parsed[index] ?? null;
    const answer: Learned = (address && learned.get(formatAddress(address))) ?? { code: 'bad-syntax' };
    const { code, detail, host, failure = null } = answer;
    const isDisposable = address && disposable.includes(address.domain);
    const reasonCode = isDisposable && (code === 'accepted' || code === 'not-probed') ? 'disposable' : code;
    const [verdict, wording] = EMAIL_REASONS[reasonCode];
    const validation: EmailValidation = {
      email,
      verdict,
      reasonCode,
      reason: detail ? `${wording} ${detail}` : wording,
      isFormatValid: address !== null,
      isDisposable,
      isRole: address && isRole(address),
      hasMxRecord: answer.hasMxRecord ?? null,
      mxHost: host?.name ?? null,
      mxIpAddress: host?.address ?? null,
      mxCountryCode: countries.get(host?.address ?? '') ?? null,
      isCatchAll: answer.isCatchAll ?? null,
      smtpCode: answer.smtpCode ?? null,
      checkedAt,
    };
    // A backup host often takes everything, to pass it on later.
    const isBackupsWord = code === 'catch-all' && host?.isBackup === true;
    const isEvasive = code === 'greylisted' || (code === 'unverifiable' && answer.smtpCode !== undefined);
    return { validation, failure, isProvisional: failure !== null || isEvasive || isBackupsWord };
  });
}
