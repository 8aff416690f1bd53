import 'reflect-metadata';
import { KeyObject, randomBytes, webcrypto } from 'node:crypto';
import * as x509 from '@peculiar/x509';
import { DAY_MS } from '../src/model/clock.ts';

export interface CertificateOptions {
  /** Default: the site's name, with and without www. */
  names?: string[];
  organisation?: string;
  /** Days from now; negative is in the past. */
  validFromDays?: number;
  expiresInDays?: number;
  /** `untrusted` is a private authority that sends its own root. */
  signer?: 'trusted' | 'untrusted' | 'self';
  omitIntermediate?: boolean;
}

export interface Credentials {
  key: string;
  /** The chain as the server sends it, in PEM. */
  cert: string;
}

interface Signer {
  certificate: x509.X509Certificate;
  keys: webcrypto.CryptoKeyPair;
}

const ALGORITHM = { name: 'ECDSA', namedCurve: 'P-256', hash: 'SHA-256' };

async function sign(
  subject: string,
  by: Signer | null,
  extensions: x509.Extension[],
  days: [number, number],
): Promise<Signer> {
  const keys = await webcrypto.subtle.generateKey(ALGORITHM, true, ['sign', 'verify']);
  const certificate = await x509.X509CertificateGenerator.create({
    serialNumber: `01${randomBytes(12).toString('hex')}`,
    subject,
    issuer: by?.certificate.subject ?? subject,
    notBefore: new Date(Date.now() + days[0] * DAY_MS),
    notAfter: new Date(Date.now() + days[1] * DAY_MS),
    publicKey: keys.publicKey,
    signingKey: (by?.keys ?? keys).privateKey,
    signingAlgorithm: ALGORITHM,
    extensions,
  });
  return { certificate, keys };
}

function signAuthority(subject: string, by: Signer | null): Promise<Signer> {
  const extensions = [
    new x509.BasicConstraintsExtension(true, undefined, true),
    new x509.KeyUsagesExtension(x509.KeyUsageFlags.keyCertSign, true),
  ];
  return sign(subject, by, extensions, [-1000, 1000]);
}

/** A certificate authority that lives only in memory: a root, an intermediate, and a root that nobody trusts. */
export class Authority {
  readonly rootPem: string;
  readonly #signers: Record<'trusted' | 'untrusted', Signer>;

  private constructor(root: Signer, trusted: Signer, untrusted: Signer) {
    this.rootPem = root.certificate.toString('pem');
    this.#signers = { trusted, untrusted };
  }

  static async create(): Promise<Authority> {
    const root = await signAuthority('O=Testnet Trust, CN=Testnet Root', null);
    const intermediate = await signAuthority('O=Testnet Trust, CN=Testnet Issuing CA', root);
    return new Authority(root, intermediate, await signAuthority('O=Intranet, CN=Intranet Root', null));
  }

  async issue(options: CertificateOptions & { names: string[] }): Promise<Credentials> {
    const { names, organisation, validFromDays = -30, expiresInDays = 60, signer = 'trusted' } = options;
    const by = signer === 'self' ? null : this.#signers[signer];
    const extensions = [
      new x509.SubjectAlternativeNameExtension(names.map((value) => ({ type: 'dns', value }))),
      new x509.ExtendedKeyUsageExtension([x509.ExtendedKeyUsage.serverAuth]),
      // As on a public certificate. Nothing serves the address, so a missing intermediate stays missing.
      ...(signer === 'trusted'
        ? [new x509.AuthorityInfoAccessExtension({ caIssuers: 'http://ca.invalid/issuing.der' })]
        : []),
    ];
    const subject = `${organisation ? `O=${organisation}, ` : ''}CN=${names[0]}`;
    const leaf = await sign(subject, by, extensions, [validFromDays, expiresInDays]);
    const chain = by && !options.omitIntermediate ? [leaf, by] : [leaf];
    return {
      key: KeyObject.from(leaf.keys.privateKey).export({ type: 'pkcs8', format: 'pem' }).toString(),
      cert: chain.map(({ certificate }) => certificate.toString('pem')).join('\n'),
    };
  }
}
