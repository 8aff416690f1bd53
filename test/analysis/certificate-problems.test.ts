import { X509Certificate } from 'node:crypto';
import { expect, test } from 'vitest';
import { certificateProblems } from '../../src/analysis/certificate-problems.ts';
import { DAY_MS } from '../../src/model/clock.ts';
import { Authority } from '../../testnet/authority.ts';

const [real, lookalike] = await Promise.all([Authority.create(), Authority.create()]);
const roots = [new X509Certificate(real.rootPem)];

async function chainFrom(authority, options = {}) {
  const { cert } = await authority.issue({ names: ['a.test'], ...options });
  return cert.split(/(?=-----BEGIN)/).map((pem) => new X509Certificate(pem));
}

function judge(chain, verifyError, { days = 0, authorities = roots } = {}) {
  return certificateProblems({ host: 'a.test', chain, verifyError }, authorities, Date.now() + days * DAY_MS);
}

test("an expiry does not hide an issuer that only copies a trusted one's name", async () => {
  const [leaf, issuer] = await chainFrom(lookalike);
  const [, realIssuer] = await chainFrom(real);
  for (const chain of [
    [leaf, issuer],
    [leaf, realIssuer],
  ]) {
    expect(judge(chain, 'CERT_HAS_EXPIRED', { days: 61 })).toEqual(['EXPIRED', 'UNTRUSTED']);
  }
});

test('a chain expires with its intermediate', async () => {
  const chain = await chainFrom(real, { expiresInDays: 2000 });
  expect(judge(chain, null, { days: 999 })).toEqual([]);
  expect(judge(chain, null, { days: 1001 })).toEqual(['EXPIRED']);
});

test('a self-signed certificate that the operator trusts is not called so', async () => {
  const chain = await chainFrom(real, { signer: 'self' });
  expect(judge(chain, 'CERT_HAS_EXPIRED', { days: 61, authorities: chain })).toEqual(['EXPIRED']);
});

test("OpenSSL's other objections to a whole chain count as untrusted", async () => {
  expect(judge(await chainFrom(real), 'PATH_LENGTH_EXCEEDED')).toEqual(['UNTRUSTED']);
});
