import type { JSONWebKeySet } from 'jose';
import { quote } from '../model/errors.ts';
import { ScanFailure } from '../model/outcome.ts';
import type { ServiceClient } from './net/service-client.ts';

const TIMEOUT_SECONDS = 5;
const MAX_BYTES = 1_000_000;

export interface KeySource {
  issuer: string;
  /** Null asks the issuer's discovery document. */
  jwksUrl: URL | null;
}

export interface PublishedKeys {
  jwks: JSONWebKeySet;
  maxAgeSeconds: number | null;
}

function nonsense(url: URL, problem: string): ScanFailure {
  return new ScanFailure('service-nonsense', `${url.host} ${problem}.`);
}

async function fetchJson(
  client: ServiceClient,
  url: URL,
  isTrusted: boolean,
): Promise<{ json: Record<string, unknown>; cacheControl: string }> {
  const { status, headers, body } = await client.fetch(url, {
    signal: new AbortController().signal,
    timeoutSeconds: TIMEOUT_SECONDS,
    maxBytes: MAX_BYTES,
    isTrusted,
    headers: { accept: 'application/json' },
  });
  if (status !== 200) throw new ScanFailure('service-error', `${url.host} answers with HTTP ${status}.`);
  try {
    const json = (JSON.parse(Buffer.from(body).toString()) ?? {}) as Record<string, unknown>;
    return { json, cacheControl: String(headers['cache-control'] ?? '') };
  } catch {
    throw nonsense(url, 'does not answer with JSON');
  }
}

async function discover(client: ServiceClient, issuer: string): Promise<URL> {
  const url = new URL(`${issuer.replace(/\/$/, '')}/.well-known/openid-configuration`);
  const { json } = await fetchJson(client, url, true);
  if (json.issuer !== issuer) throw nonsense(url, `calls its issuer ${quote(String(json.issuer))}`);
  const keysUrl = typeof json.jwks_uri === 'string' ? URL.parse(json.jwks_uri) : null;
  if (keysUrl === null || !['https:', url.protocol].includes(keysUrl.protocol))
    throw nonsense(url, 'gives no https jwks_uri');
  return keysUrl;
}

/** An issuer's public keys. Throws a ScanFailure when it gives none. */
export async function fetchKeys(
  client: ServiceClient,
  { issuer, jwksUrl }: KeySource,
): Promise<PublishedKeys> {
  const url = jwksUrl ?? (await discover(client, issuer));
  // The operator chose the issuer, but not another host that its document names.
  const isTrusted = jwksUrl !== null || url.origin === new URL(issuer).origin;
  const { json, cacheControl } = await fetchJson(client, url, isTrusted);
  const listed: unknown[] = Array.isArray(json.keys) ? json.keys : [];
  const keys = listed.filter((key): key is object => typeof (key as { kty?: unknown })?.kty === 'string');
  if (keys.length === 0) throw nonsense(url, 'lists no keys');
  const maxAge = /\bmax-age=(\d+)/i.exec(cacheControl)?.[1];
  return { jwks: { keys }, maxAgeSeconds: maxAge === undefined ? null : Number(maxAge) };
}
