import { hash } from 'node:crypto';
import type { KeySource } from '../../datasources/jwks.ts';
import { SetupError } from '../../model/errors.ts';
import type { Settings } from '../../model/settings.ts';

export interface Issuer extends KeySource {
  audiences: string[];
  algorithms: string[];
  maxSubjectLength: number;
  userIdOf(subject: string): string;
}

// No HMAC: a published key would then be enough to sign with.
const PUBLIC_KEY_ALGORITHMS = [
  ...['RS', 'PS', 'ES'].flatMap((family) => [256, 384, 512].map((bits) => family + bits)),
  'EdDSA',
  'Ed25519',
];

export function issuersOf(settings: Settings['signIn']): Issuer[] {
  const { oidcIssuer, oidcAudiences, oidcJwksUrl, firebaseProject, firebaseJwksUrl } = settings;
  if (oidcIssuer !== null && oidcAudiences.length === 0)
    throw new SetupError(
      "BLUEFROG_OIDC_ISSUER needs BLUEFROG_OIDC_AUDIENCE, or any app's tokens would work.",
    );
  if (oidcIssuer === null && (oidcAudiences.length > 0 || oidcJwksUrl !== null))
    throw new SetupError('BLUEFROG_OIDC_AUDIENCE and BLUEFROG_OIDC_JWKS_URL need BLUEFROG_OIDC_ISSUER.');

  const issuers: Issuer[] = [];
  if (firebaseProject !== null) {
    issuers.push({
      issuer: `https://securetoken.google.com/${firebaseProject}`,
      jwksUrl: firebaseJwksUrl,
      audiences: [firebaseProject],
      algorithms: ['RS256'],
      maxSubjectLength: 128,
      userIdOf: (subject) => hash('sha256', subject),
    });
  }
  if (oidcIssuer !== null) {
    issuers.push({
      issuer: oidcIssuer,
      jwksUrl: oidcJwksUrl,
      audiences: oidcAudiences,
      algorithms: PUBLIC_KEY_ALGORITHMS,
      maxSubjectLength: 255,
      // The prefix keeps these apart from Firebase's, whatever subject someone chooses there.
      userIdOf: (subject) => `oidc-${hash('sha256', JSON.stringify([oidcIssuer, subject]))}`,
    });
  }
  return issuers;
}
