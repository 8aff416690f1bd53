import { randomUUID } from 'node:crypto';
import { createServer } from 'node:http';
import { type CryptoKey, exportJWK, generateKeyPair, type JWK, SignJWT } from 'jose';
import { type Handler, send } from './handlers.ts';
import { listen, type Listener, LOOPBACK } from './loopback.ts';

export const AUDIENCE = 'bluefrog';
export const FIREBASE_PROJECT = 'blue-frog-test';

export interface SigningKey {
  privateKey: CryptoKey;
  jwk: JWK & { kid: string; alg: string };
}

export async function makeKey(alg = 'RS256'): Promise<SigningKey> {
  const { privateKey, publicKey } = await generateKeyPair(alg);
  return { privateKey, jwk: { ...(await exportJWK(publicKey)), kid: randomUUID(), alg, use: 'sig' } };
}

/** An OpenID Connect issuer, whose keys also stand in for Firebase's. */
export class IssuerServer {
  /** The published keys. The first one signs. */
  keys: SigningKey[] = [];
  /** Goes over its discovery document. */
  discovery: Record<string, unknown> = {};
  /** Answers everything while set. */
  fault: Handler | null = null;
  readonly requests: string[] = [];
  #listener!: Listener;

  static async start(): Promise<IssuerServer> {
    const issuer = new IssuerServer();
    issuer.keys = [await makeKey()];
    issuer.#listener = await listen(
      createServer((request, response) => {
        issuer.requests.push(request.url ?? '');
        (issuer.fault ?? issuer.#handlerFor(request.url ?? ''))(request, response);
      }),
    );
    return issuer;
  }

  /** With a final slash, as some real issuers have. */
  get url(): string {
    return `http://${LOOPBACK}:${this.#listener.port}/realm/`;
  }

  get environment(): Record<string, string> {
    return {
      BLUEFROG_OIDC_ISSUER: this.url,
      BLUEFROG_OIDC_AUDIENCE: AUDIENCE,
      BLUEFROG_FIREBASE_PROJECT_ID: FIREBASE_PROJECT,
      BLUEFROG_FIREBASE_JWKS_URL: `${this.url}keys`,
    };
  }

  /** A token that lasts an hour from `now`, unless its claims say otherwise. */
  sign(claims: Record<string, unknown>, now = Date.now(), key = this.keys[0]): Promise<string> {
    if (key === undefined) throw new Error('The issuer has no key');
    const iat = Math.floor(now / 1000);
    return new SignJWT({ iss: this.url, aud: AUDIENCE, iat, exp: iat + 3600, ...claims })
      .setProtectedHeader({ alg: key.jwk.alg, kid: key.jwk.kid, typ: 'JWT' })
      .sign(key.privateKey);
  }

  signAsFirebase(claims: Record<string, unknown>, now = Date.now()): Promise<string> {
    const iss = `https://securetoken.google.com/${FIREBASE_PROJECT}`;
    return this.sign({ iss, aud: FIREBASE_PROJECT, auth_time: Math.floor(now / 1000), ...claims }, now);
  }

  close(): Promise<void> {
    return this.#listener.close();
  }

  #handlerFor(path: string): Handler {
    const json = (body: object): Handler =>
      send(200, JSON.stringify(body), {
        'content-type': 'application/json',
        'cache-control': 'public, max-age=300',
      });
    if (path === '/realm/keys') return json({ keys: this.keys.map(({ jwk }) => jwk) });
    if (path !== '/realm/.well-known/openid-configuration') return send(404, 'Not found');
    return json({ issuer: this.url, jwks_uri: `${this.url}keys`, ...this.discovery });
  }
}
