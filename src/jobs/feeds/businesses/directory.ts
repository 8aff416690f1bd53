import { retryAfterMs } from '../../../datasources/net/pacer.ts';
import type { ServiceReply } from '../../../datasources/net/service-client.ts';
import type { Listing } from '../../../model/business.ts';
import type { Area } from '../../../model/business-search.ts';
import { ScanFailure } from '../../../model/outcome.ts';
import type { JobRun } from '../../background/job.ts';

export interface TilePage {
  listings: Listing[];
  /** With those that were no use. */
  results: number;
  nextToken: string | null;
  /** The service has more in this tile than it will give. */
  isCapped: boolean;
}

/** A service that lists businesses. Each call is one request. */
export interface Directory {
  perMinute: number;
  /** A place has a name only where the service's terms let us keep it, and it is then looked up only once. */
  locate(place: string): Promise<{ area: Area; name: string | null } | null>;
  /** `resultsBefore` counts the tile's earlier pages. */
  search(words: string, tile: Area, token: string | null, resultsBefore: number): Promise<TilePage>;
}

/** A fault that asking again will not mend. */
export class Rejection extends Error {}

const TIMEOUT_SECONDS = 100;
const MAX_BYTES = 16 * 2 ** 20;

export function ask(
  { serviceClient, signal }: JobRun,
  url: URL,
  request: { headers?: Record<string, string>; body?: string } = {},
): Promise<ServiceReply> {
  const limits = { timeoutSeconds: TIMEOUT_SECONDS, maxBytes: MAX_BYTES };
  return serviceClient.fetch(url, { signal, isTrusted: true, ...limits, ...request });
}

export function parseJson({ body }: ServiceReply): unknown {
  try {
    return JSON.parse(new TextDecoder().decode(body));
  } catch {
    return null;
  }
}

export function requireOk(service: string, { status, headers }: ServiceReply, detail = ''): void {
  if (status === 200) return;
  const message = `${service} answers with HTTP ${status}${detail ? `: ${detail}` : '.'}`;
  if (status === 429 || headers['retry-after'])
    throw new ScanFailure('rate-limited', message, retryAfterMs(headers['retry-after']));
  throw status >= 500 || status === 408 ? new ScanFailure('service-error', message) : new Rejection(message);
}

export function unreadable(service: string): ScanFailure {
  return new ScanFailure('service-error', `${service} answers with something other than its JSON.`);
}
