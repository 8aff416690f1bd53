import type { GreenHosting } from '../model/carbon.ts';
import { ScanFailure } from '../model/outcome.ts';
import type { ServiceClient } from './net/service-client.ts';

const TIMEOUT_SECONDS = 15;
const MAX_BYTES = 1_000_000;

function parse(body: Uint8Array): { green?: unknown; hosted_by?: unknown } | null {
  try {
    return JSON.parse(Buffer.from(body).toString()) as object | null;
  } catch {
    return null;
  }
}

/** Asks the Green Web Foundation's directory about a host. Throws a ScanFailure when it gives no answer. */
export async function checkGreenHosting(
  client: ServiceClient,
  service: URL,
  host: string,
  signal: AbortSignal,
): Promise<GreenHosting> {
  const url = new URL(service);
  url.pathname = `${url.pathname.replace(/\/$/, '')}/${encodeURIComponent(host)}`;
  const { status, body } = await client.fetch(url, {
    signal,
    timeoutSeconds: TIMEOUT_SECONDS,
    maxBytes: MAX_BYTES,
    isTrusted: true,
    headers: { accept: 'application/json' },
  });
  if (status !== 200) throw new ScanFailure('service-error', `${url.host} answers with HTTP ${status}.`);
  const { green, hosted_by: name } = parse(body) ?? {};
  if (typeof green !== 'boolean')
    throw new ScanFailure('service-nonsense', `${url.host} did not say whether the host is green.`);
  return { isGreen: green, hostedBy: green && typeof name === 'string' ? name.slice(0, 200) : null };
}
