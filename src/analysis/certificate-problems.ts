import type { X509Certificate } from 'node:crypto';
import { CERTIFICATE_PROBLEMS, type CertificateProblem } from '../model/findings.ts';

/** The leaf, then each one's issuer as far as it is known. */
export type Chain = [leaf: X509Certificate, ...issuers: X509Certificate[]];

export interface Presented {
  host: string;
  chain: Chain;
  /** The one error that OpenSSL kept; null when it verified. */
  verifyError: string | null;
}

/** OpenSSL's errors that say nothing about trust, and may hide one that does. */
const NOT_ABOUT_TRUST = ['CERT_HAS_EXPIRED', 'CERT_NOT_YET_VALID', 'ERR_TLS_CERT_ALTNAME_INVALID'];
const SERVER_AUTH = '1.3.6.1.5.5.7.3.1';

function isSignedBy(certificate: X509Certificate, issuer: X509Certificate): boolean {
  try {
    return certificate.verify(issuer.publicKey);
  } catch {
    // A key of a kind that OpenSSL does not know.
    return false;
  }
}

function isIssuedBy(certificate: X509Certificate, issuer: X509Certificate): boolean {
  return certificate.checkIssued(issuer) && isSignedBy(certificate, issuer);
}

/** The shortest way from the leaf to an authority, which leaves out a stale cross-signature sent after it. */
function trustedPath(chain: Chain, authorities: readonly X509Certificate[]): X509Certificate[] | null {
  for (const [index, certificate] of chain.entries()) {
    const path = chain.slice(0, index + 1);
    if (authorities.some(({ raw }) => raw.equals(certificate.raw))) return path;
    const [root] = authorities
      .filter((authority) => isIssuedBy(certificate, authority))
      .sort((a, b) => b.validToDate.getTime() - a.validToDate.getTime());
    if (root) return [...path, root];
    const next = chain[index + 1];
    if (!next?.ca || !isIssuedBy(certificate, next)) break;
  }
  return null;
}

function whyNoPath([leaf, issuer]: Chain): CertificateProblem {
  if (leaf.subject === leaf.issuer && isSignedBy(leaf, leaf)) return 'SELF_SIGNED';
  // Public authorities say where their intermediate is, and browsers fetch it. Other clients fail.
  const namesItsIssuer = /^CA Issuers - URI:"?https?:/im.test(leaf.infoAccess ?? '');
  return issuer === undefined && namesItsIssuer ? 'INCOMPLETE_CHAIN' : 'UNTRUSTED';
}

/** As browsers match: never by the common name, and a wildcard stands for one whole label. */
export function coversHost({ host, chain: [leaf] }: Presented): boolean {
  return leaf.checkHost(host, { subject: 'never', partialWildcards: false }) !== undefined;
}

/** Judges dates, name and trust apart, since OpenSSL reports only the last fault that it met. */
export function certificateProblems(
  presented: Presented,
  authorities: readonly X509Certificate[],
  now: number,
): CertificateProblem[] {
  const { chain, verifyError } = presented;
  const [leaf] = chain;
  const found = new Set<CertificateProblem>();
  const path = trustedPath(chain, authorities);

  for (const { validFromDate, validToDate } of path ?? [leaf]) {
    if (validToDate.getTime() < now) found.add('EXPIRED');
    if (validFromDate.getTime() > now) found.add('NOT_YET_VALID');
  }
  if (!coversHost(presented)) found.add('WRONG_HOST');
  if (verifyError !== null) {
    // The typings omit that a certificate may name no purposes, which allows them all.
    const isForServers = (leaf.keyUsage as string[] | undefined)?.includes(SERVER_AUTH) ?? true;
    if (path === null) found.add(whyNoPath(chain));
    else if (!isForServers || !NOT_ABOUT_TRUST.includes(verifyError)) found.add('UNTRUSTED');
  }
  return CERTIFICATE_PROBLEMS.filter((problem) => found.has(problem));
}
