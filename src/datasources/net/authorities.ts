import { X509Certificate } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { messageOf, SetupError } from '../../model/errors.ts';

/** The PEM certificates in the operator's file of extra authorities. */
export function readAuthorities(file: string | null): string[] {
  if (file === null) return [];
  let text: string;
  try {
    text = readFileSync(file, 'utf8');
  } catch (error) {
    throw new SetupError(`Cannot read NODE_EXTRA_CA_CERTS: ${messageOf(error)}.`);
  }
  const certificates = text.match(/-----BEGIN CERTIFICATE-----[^-]+-----END CERTIFICATE-----/g);
  if (certificates === null)
    throw new SetupError(`NODE_EXTRA_CA_CERTS names ${file}, which holds no PEM certificate.`);
  try {
    for (const pem of certificates) new X509Certificate(pem);
  } catch {
    throw new SetupError(`NODE_EXTRA_CA_CERTS names ${file}, which holds a damaged certificate.`);
  }
  return certificates;
}
