import type { X509Certificate } from 'node:crypto';
import type { CertificateProblem } from '../model/findings.ts';

export interface CertificateDetails {
  commonName: string | null;
  organisation: string | null;
  issuer: string | null;
  issuerOrganisation: string | null;
  names: string[];
  validFrom: Date;
  expiresAt: Date;
  /** SHA-256, as colon-separated hex. */
  fingerprint: string;
}

const MAX_NAMES = 250;
const MAX_TEXT_LENGTH = 255;

function oneLine(text: string): string {
  return text.slice(0, MAX_TEXT_LENGTH).replace(/[\p{Cc}\s]+/gu, ' ');
}

/** A field of a distinguished name may repeat; the last is the most specific. */
function field(value: string | string[] | undefined): string | null {
  return oneLine([value].flat().at(-1) ?? '') || null;
}

/** Node writes an entry that holds a comma or a quote as a JSON string, with its commas escaped. */
function alternativeNames({ subjectAltName = '' }: X509Certificate): string[] {
  return subjectAltName.split(', ').flatMap((entry) => {
    const [, name] = /^(?:DNS|IP Address):(.+)$/.exec(entry) ?? [];
    if (name === undefined) return [];
    return oneLine(name.startsWith('"') ? String(JSON.parse(name)) : name).toLowerCase();
  });
}

export function certificateDetails(certificate: X509Certificate): CertificateDetails {
  // Either is missing when its distinguished name is empty or unreadable.
  const { subject, issuer } = certificate.toLegacyObject() as Partial<
    ReturnType<X509Certificate['toLegacyObject']>
  >;
  const commonName = field(subject?.CN);
  const names = [...new Set(alternativeNames(certificate))].slice(0, MAX_NAMES);
  return {
    commonName,
    organisation: field(subject?.O),
    issuer: field(issuer?.CN) ?? field(issuer?.O),
    issuerOrganisation: field(issuer?.O),
    names: names.length === 0 && commonName ? [commonName] : names,
    validFrom: certificate.validFromDate,
    expiresAt: certificate.validToDate,
    fingerprint: certificate.fingerprint256,
  };
}

export function certificateSummary(details: CertificateDetails, problems: CertificateProblem[]): string {
  const { commonName, names, issuer, issuerOrganisation, validFrom, expiresAt } = details;
  const day = (date: Date): string => date.toISOString().slice(0, 10);
  const organisation = issuerOrganisation && issuerOrganisation !== issuer ? ` (${issuerOrganisation})` : '';
  return [
    commonName ?? names[0] ?? 'No name',
    `issued by ${issuer ?? 'an unnamed issuer'}${organisation}`,
    `valid ${day(validFrom)} to ${day(expiresAt)}`,
    ...problems.map((problem) => problem.toLowerCase().replaceAll('_', ' ')),
  ].join(', ');
}
