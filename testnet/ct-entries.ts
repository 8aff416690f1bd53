import 'reflect-metadata';
import { createHash, randomBytes, webcrypto } from 'node:crypto';
import * as x509 from '@peculiar/x509';
import { DAY_MS } from '../src/model/clock.ts';

/** One logged certificate, in the forms that each kind of log serves. */
export interface CtEntry {
  leafInput: Buffer;
  extraData: Buffer;
  tileLeaf: Buffer;
  /** The certificate or precertificate. */
  der: Buffer;
}

export interface EntryOptions {
  isPrecertificate?: boolean;
  loggedAt?: number;
  /** Default: the first name. */
  commonName?: string;
  addresses?: string[];
}

const ALGORITHM = { name: 'ECDSA', namedCurve: 'P-256', hash: 'SHA-256' };
const POISON = new x509.Extension('1.3.6.1.4.1.11129.2.4.3', true, new Uint8Array([5, 0]));
const ISSUER = 'O=Testnet Trust, CN=Testnet Logged CA';

let authority: Promise<{ keys: webcrypto.CryptoKeyPair; der: Buffer; keyHash: Buffer }> | undefined;

export const sha256 = (bytes: Uint8Array | string): Buffer => createHash('sha256').update(bytes).digest();

function number(value: number, width: number): Buffer {
  return Buffer.from(value.toString(16).padStart(2 * width, '0'), 'hex');
}

function vector(bytes: Buffer, width: number): Buffer {
  return Buffer.concat([number(bytes.length, width), bytes]);
}

async function createAuthority(): NonNullable<typeof authority> {
  const keys = await webcrypto.subtle.generateKey(ALGORITHM, true, ['sign', 'verify']);
  const { rawData, publicKey } = await x509.X509CertificateGenerator.createSelfSigned({
    ...{ name: ISSUER, keys, signingAlgorithm: ALGORITHM },
    extensions: [new x509.BasicConstraintsExtension(true, undefined, true)],
  });
  return { keys, der: Buffer.from(rawData), keyHash: sha256(Buffer.from(publicKey.rawData)) };
}

/** A certificate's first member. Both are long enough to have lengths of the long form. */
function unsignedPart(der: Buffer): Buffer {
  const rest = der.subarray(2 + der.readUInt8(1) - 0x80);
  const width = rest.readUInt8(1) - 0x80;
  return rest.subarray(0, 2 + width + rest.readUIntBE(2, width));
}

/** Signs a real certificate or precertificate for these names. */
export async function ctEntry(names: string[], options: EntryOptions = {}): Promise<CtEntry> {
  const { isPrecertificate = false, loggedAt = Date.now(), commonName = names[0], addresses = [] } = options;
  const ca = await (authority ??= createAuthority());
  const alternatives = [
    ...addresses.map((value) => ({ type: 'ip' as const, value })),
    ...names.map((value) => ({ type: 'dns' as const, value })),
  ];
  const fields = {
    ...{ serialNumber: `01${randomBytes(12).toString('hex')}`, issuer: ISSUER },
    ...{ subject: commonName ? [{ CN: [commonName] }] : [], signingAlgorithm: ALGORITHM },
    ...{ notBefore: new Date(loggedAt), notAfter: new Date(loggedAt + 90 * DAY_MS) },
    ...{ publicKey: ca.keys.publicKey, signingKey: ca.keys.privateKey },
  };
  const sign = async (...more: x509.Extension[]): Promise<Buffer> => {
    const extensions: x509.Extension[] = [
      new x509.BasicConstraintsExtension(false, undefined, true),
      ...more,
    ];
    if (alternatives.length > 0)
      extensions.push(new x509.SubjectAlternativeNameExtension(alternatives, !commonName));
    return Buffer.from((await x509.X509CertificateGenerator.create({ ...fields, extensions })).rawData);
  };
  const certificate = await sign();
  const der = isPrecertificate ? await sign(POISON) : certificate;
  const body = isPrecertificate ? [ca.keyHash, vector(unsignedPart(certificate), 3)] : [vector(der, 3)];
  const entry = Buffer.concat([number(loggedAt, 8), number(Number(isPrecertificate), 2), ...body]);
  const whole = isPrecertificate ? [vector(der, 3)] : [];
  // Tiled logs add the extension leaf_index. An entry here may be logged anywhere, so it is always 0.
  const leafIndex = Buffer.concat([number(0, 1), vector(number(0, 5), 2)]);
  return {
    der,
    leafInput: Buffer.concat([number(0, 2), entry, number(0, 2)]),
    extraData: Buffer.concat([...whole, vector(vector(ca.der, 3), 3)]),
    tileLeaf: Buffer.concat([entry, vector(leafIndex, 2), ...whole, vector(sha256(ca.der), 2)]),
  };
}
