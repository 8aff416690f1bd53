import { isRdapDenial, readBootstrap, readRdap } from '../../analysis/registration/rdap.ts';
import { retryAfterMs } from '../../datasources/net/pacer.ts';
import type { ServiceReply } from '../../datasources/net/service-client.ts';
import { DAY_MS } from '../../model/clock.ts';
import { ScanFailure } from '../../model/outcome.ts';
import { suffixesOf } from '../../model/registration.ts';
import type { Visit } from '../scanner.ts';
import type { Services } from '../services.ts';
import { Recall } from './recall.ts';
import { followReferral, type RegistryAnswer, registryPacer } from './registries.ts';

const MAX_BOOTSTRAP_BYTES = 2 * 1024 * 1024;
const MAX_RECORD_BYTES = 512 * 1024;

interface Endpoint {
  url: URL;
  isTrusted: boolean;
  /** False for a server that IANA does not vouch for, which may have moved. */
  isListed: boolean;
}

type Told = Pick<RegistryAnswer, 'registry' | 'isDoubtful'>;

const bootstraps = ({ clock }: Services): Recall<Map<string, URL>> => new Recall(clock, 1);

const textOf = ({ body }: ServiceReply): string => new TextDecoder().decode(body);

/** Resolves only with a 200 or a 404. */
async function get(visit: Visit, url: URL, isTrusted: boolean, maxBytes: number): Promise<ServiceReply> {
  const { serviceClient, settings, signal, clock } = visit;
  const pacer = visit.once(registryPacer);
  // The bootstrap file is read once a day, and is no registry's load.
  if (url !== settings.whois.bootstrapUrl) await pacer.waitTurn(url.host, visit);
  const reply = await serviceClient.fetch(url, {
    signal,
    isTrusted,
    maxBytes,
    timeoutSeconds: settings.networkTimeoutSeconds,
    headers: { accept: 'application/rdap+json, application/json' },
  });
  const { status } = reply;
  const retryAfter = reply.headers['retry-after'];
  if (status === 429 || (status >= 400 && status !== 404 && retryAfter !== undefined)) {
    const askedMs = retryAfter === undefined ? null : retryAfterMs(retryAfter, clock.now());
    throw pacer.throttled(url.host, `HTTP ${status}.`, askedMs);
  }
  if (status !== 200 && status !== 404) {
    const code = status === 401 || status === 403 ? 'service-refused' : 'service-error';
    throw new ScanFailure(code, `${url.host} answered with HTTP ${status}.`);
  }
  pacer.answered(url.host);
  return reply;
}

async function loadBootstrap(visit: Visit): Promise<Map<string, URL>> {
  const url = visit.settings.whois.bootstrapUrl;
  const reply = await get(visit, url, true, MAX_BOOTSTRAP_BYTES);
  const servers = reply.status === 200 ? readBootstrap(textOf(reply)) : null;
  if (servers) return servers;
  const problem = `${url.host} sent no RDAP bootstrap file (HTTP ${reply.status}).`;
  throw new ScanFailure('service-nonsense', `${problem} See BLUEFROG_RDAP_BOOTSTRAP_URL.`);
}

async function endpointFor(visit: Visit, name: string): Promise<Endpoint | null> {
  const { bootstrapUrl, unlistedServers } = visit.settings.whois;
  const listed = await visit.once(bootstraps).getOrLast('', DAY_MS, visit, () => loadBootstrap(visit));
  for (const suffix of suffixesOf(name)) {
    const base = listed.get(suffix) ?? unlistedServers.get(suffix);
    if (base === undefined) continue;
    const url = new URL(base);
    url.pathname = `${base.pathname.replace(/\/$/, '')}/domain/${name}`;
    const isListed = listed.has(suffix);
    return { url, isListed, isTrusted: !isListed || url.origin === bootstrapUrl.origin };
  }
  return null;
}

async function askRecord(visit: Visit, name: string, endpoint: Endpoint): Promise<Told> {
  const { url, isTrusted, isListed } = endpoint;
  const reply = await get(visit, url, isTrusted, MAX_RECORD_BYTES);
  if (reply.status === 404) {
    const isDoubtful = !isRdapDenial(textOf(reply), reply.headers['content-type']);
    if (isListed || !isDoubtful) return { registry: null, isDoubtful };
  }
  const record = reply.status === 200 ? readRdap(textOf(reply), name) : null;
  if (record) return { registry: record };
  throw new ScanFailure('service-nonsense', `The reply of ${url.host} is not an RDAP record of ${name}.`);
}

/** Null when the suffix has no RDAP server. */
export async function lookUpRdap(visit: Visit, name: string): Promise<RegistryAnswer | null> {
  const endpoint = await endpointFor(visit, name);
  if (endpoint === null) return null;
  const { registry, isDoubtful } = await askRecord(visit, name, endpoint);
  const url = registry?.referral ? new URL(registry.referral) : null;
  const registrar =
    url && url.href.toLowerCase() !== endpoint.url.href.toLowerCase()
      ? await followReferral(
          visit.signal,
          async () => (await askRecord(visit, name, { url, isTrusted: false, isListed: false })).registry,
        )
      : null;
  return { protocol: 'RDAP', server: endpoint.url.hostname, registry, isDoubtful, registrar };
}
