import type { DateOrder } from '../../analysis/registration/dates.ts';
import {
  dateOrderOf,
  decodeWhois,
  OWN_WHOIS_SERVERS,
  registryQuery,
} from '../../analysis/registration/dialects.ts';
import type { RegistrationRecord } from '../../analysis/registration/record.ts';
import { readIanaReferral, readWhois } from '../../analysis/registration/whois.ts';
import type { Notice } from '../../analysis/registration/whois-notices.ts';
import { tidy } from '../../analysis/tidy.ts';
import { askWhois, WHOIS_PORT, type WhoisRequest } from '../../datasources/net/whois-client.ts';
import { DAY_MS } from '../../model/clock.ts';
import { ScanFailure } from '../../model/outcome.ts';
import { suffixesOf, topLevelOf } from '../../model/registration.ts';
import type { Visit } from '../scanner.ts';
import type { Services } from '../services.ts';
import { Recall } from './recall.ts';
import { followReferral, type RegistryAnswer, registryPacer } from './registries.ts';

const MAX_QUOTE_LENGTH = 200;

const serversByTld = ({ clock }: Services): Recall<string | null> => new Recall(clock, 2000);

async function ask(visit: Visit, request: Omit<WhoisRequest, 'signal' | 'timeoutSeconds'>): Promise<Buffer> {
  const { dialer, signal, settings } = visit;
  await visit.once(registryPacer).waitTurn(request.host, visit);
  return askWhois(dialer, { ...request, signal, timeoutSeconds: settings.networkTimeoutSeconds });
}

function failureOf(visit: Visit, host: string, { kind, line }: Notice): ScanFailure {
  const words = `"${tidy(line, MAX_QUOTE_LENGTH) ?? ''}"`;
  switch (kind) {
    case 'throttled':
      return visit.once(registryPacer).throttled(host, words, null);
    case 'refused':
      return new ScanFailure('service-refused', `${host} refused us: ${words}`);
    case 'not-published':
      return new ScanFailure('not-published', `${host} publishes no records for this suffix: ${words}`);
    default:
      return new ScanFailure(
        'service-nonsense',
        `${host} gave neither a record nor a plain "not found": ${words}`,
      );
  }
}

async function askIana(visit: Visit, tld: string): Promise<string | null> {
  const { host, port } = visit.settings.whois.ianaServer;
  const reply = decodeWhois(await ask(visit, { host, port, query: tld, isTrusted: true }), '');
  const server = readIanaReferral(reply, tld);
  if (server !== undefined) return server;
  const answer = readWhois(reply, tld, null);
  throw failureOf(visit, host, answer.kind === 'registered' ? { kind: 'unclear', line: reply } : answer);
}

async function askRecord(
  visit: Visit,
  name: string,
  { host, query, order }: { host: string; query: string; order: DateOrder | null },
): Promise<RegistrationRecord | null> {
  const bytes = await ask(visit, { host, port: WHOIS_PORT, query, isTrusted: false });
  const answer = readWhois(decodeWhois(bytes, name), name, order);
  if (answer.kind !== 'registered' && answer.kind !== 'not-registered') throw failureOf(visit, host, answer);
  visit.once(registryPacer).answered(host);
  return answer.kind === 'registered' ? answer.record : null;
}

export async function lookUpWhois(visit: Visit, name: string): Promise<RegistryAnswer> {
  const tld = topLevelOf(name);
  const server =
    OWN_WHOIS_SERVERS.get(suffixesOf(name)[0] ?? '') ??
    (await visit.once(serversByTld).getOrLast(tld, DAY_MS, visit, () => askIana(visit, tld)));
  if (server === null) {
    throw new ScanFailure('not-published', `IANA lists neither an RDAP nor a WHOIS server for .${tld}.`);
  }
  const query = registryQuery(server, name);
  const registry = await askRecord(visit, name, { host: server, query, order: dateOrderOf(name) });
  const host = registry?.referral;
  const registrar =
    host && host !== server
      ? await followReferral(visit.signal, () => askRecord(visit, name, { host, query: name, order: null }))
      : null;
  return { protocol: 'WHOIS', server, registry, registrar };
}
