import fc from 'fast-check';
import { expect, test } from 'vitest';
import { judgeCookies, judgeSecurityHeaders } from '../../../src/analysis/recon/headers.ts';
import { judgePage } from '../../../src/analysis/recon/page.ts';
import { readSecurityTxt } from '../../../src/analysis/recon/security-txt.ts';
import { readSubdomains } from '../../../src/analysis/recon/subdomains.ts';
import { findWaf } from '../../../src/analysis/recon/waf.ts';

const SEEDED = { seed: 17, numRuns: 200 };
const url = 'https://a.test/';
const soup = (...pieces: string[]) =>
  fc
    .array(fc.oneof(fc.constantFrom(...pieces), fc.string()), { maxLength: 30 })
    .map((parts) => parts.join(''));

test.each([
  ['Cloudflare', { server: 'cloudflare' }, []],
  ['Sucuri', { 'x-sucuri-id': '1', 'cf-ray': '1' }, []],
  ['Imperva Incapsula', {}, ['visid_incap_1=x']],
  ['Akamai', { server: 'AkamaiGHost' }, []],
  ['AWS WAF', { 'x-amzn-waf-action': 'challenge' }, []],
  ['F5 BIG-IP', {}, ['BIGipServerpool=1']],
  ['NetScaler', {}, ['NSC_abc=1']],
  ['ModSecurity', { server: 'Apache mod_security/2.9' }, []],
  [undefined, { link: '<https://cdnjs.cloudflare.com>', 'x-amz-cf-id': '1' }, ['a=NSC_']],
])('the firewall is %s', (name, headers, setCookies) => {
  expect(findWaf({ headers, setCookies })?.name).toBe(name);
});

test.each([
  [{ 'x-frame-options': 'SAMEORIGIN, SAMEORIGIN' }, 0],
  [{ 'x-frame-options': 'ALLOW-FROM https://b.test' }, 1],
  [{ 'content-security-policy': 'frame-ancestors https://*.b.test' }, 0],
  [{ 'content-security-policy': 'frame-ancestors *', 'x-frame-options': 'DENY' }, 1],
])('framing under %o', (headers, count) => {
  expect(judgeSecurityHeaders({ url, headers, setCookies: [] }).found['framing-allowed']).toHaveLength(count);
});

test("a cookie's value is never kept", () => {
  fc.assert(
    fc.property(fc.constantFrom('id=', '=', ''), soup(';', 'Secure', '=', 'Max-Age='), (name, rest) => {
      const verdict = judgeCookies({ url, headers: {}, setCookies: [`${name}SECRET;${rest}`] }, 0);
      expect(JSON.stringify(verdict)).not.toContain('SECRET');
    }),
    SEEDED,
  );
});

test('subdomains are distinct, valid and beneath the domain', () => {
  const entries = fc.array(soup('.a.test', '\n', '*.', 'x', 'WWW', '@', 'xa.test'));
  fc.assert(
    fc.property(entries, (values) => {
      const { names } = readSubdomains(
        Buffer.from(JSON.stringify(values.map((name_value) => ({ name_value })))),
        'a.test',
      )!;
      expect(names).toEqual(
        [...new Set(names)].filter((name) => /^[\w.-]+\.a\.test$/.test(name) && name !== 'www.a.test'),
      );
    }),
    SEEDED,
  );
  for (const nonsense of ['', '{}', '[null]', '[{"id":1}]', '[{"name_value":"x.a.test"}'])
    expect(readSubdomains(Buffer.from(nonsense), 'a.test')).toBeNull();
});

test('no page or security.txt makes its reader throw', () => {
  const text = soup(
    '<svg>',
    '</svg>',
    '<title>',
    '<base href="',
    '<script src="',
    '//',
    '">',
    '<meta name="robots" content="',
    '\nContact: ',
    '\nExpires: ',
    '2030',
  );
  fc.assert(
    fc.property(text, (body) => {
      expect(judgePage({ url, headers: {}, body: Buffer.from(`${body}.`) })).not.toBeNull();
      expect(readSecurityTxt(Buffer.from(body))?.expiresAt?.getTime()).not.toBeNaN();
    }),
    SEEDED,
  );
});
