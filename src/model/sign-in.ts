import { optional, setting } from './setting.ts';
import { anyText, list, matching, type Parser, webUrl } from './setting-types.ts';

export type SignInCode =
  | 'UNAUTHENTICATED'
  | 'TOKEN_EXPIRED'
  | 'TOKEN_NOT_YET_VALID'
  | 'TOKEN_UNSIGNED'
  | 'TOKEN_INVALID'
  | 'TOKEN_WRONG_AUDIENCE'
  | 'TOKEN_WRONG_ISSUER'
  | 'TOKEN_REVOKED'
  | 'ISSUER_UNAVAILABLE';

/** Why a request has no viewer. */
export class SignInRefusal extends Error {
  readonly code: SignInCode;

  constructor(code: SignInCode, message: string) {
    super(message);
    this.code = code;
  }

  /** The token may be good: we could not tell. */
  get isPassing(): boolean {
    return this.code === 'ISSUER_UNAVAILABLE';
  }
}

/** How far an issuer's clock may run ahead of ours. */
export const ISSUER_LEAD_MS = 60_000;

// Kept as written: tokens must name it exactly, final slash and all.
const issuerUrl: Parser<string> = (text) => webUrl(text) && text;

// prettier-ignore
export const SIGN_IN_SETTINGS = {
  oidcIssuer: optional('OIDC_ISSUER', issuerUrl, 'Accepts JWTs from this OpenID Connect issuer, written exactly as in their `iss`.'),
  oidcAudiences: setting('OIDC_AUDIENCE', list(anyText), '', 'The values of `aud` that mean this server. Required with an issuer.'),
  oidcJwksUrl: optional('OIDC_JWKS_URL', webUrl, "The issuer's keys. Without it, its discovery document says where they are."),
  firebaseProject: optional('FIREBASE_PROJECT_ID', matching(/^[a-z0-9][a-z0-9.:-]*$/, 'a Firebase project id'), 'Accepts the ID tokens of this Firebase project.'),
  firebaseJwksUrl: setting('FIREBASE_JWKS_URL', webUrl, 'https://www.googleapis.com/service_accounts/v1/jwk/securetoken@system.gserviceaccount.com', "Firebase's keys."),
};
