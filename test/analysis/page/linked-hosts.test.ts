import fc from 'fast-check';
import { expect, test } from 'vitest';
import { linkedHosts, MAX_LINKED_HOSTS } from '../../../src/analysis/page/linked-hosts.ts';
import { parseDomainName } from '../../../src/model/domain-name.ts';

const hostsOf = (html: string, type = 'text/html') =>
  linkedHosts({ url: 'https://own.test/', headers: { 'content-type': type }, body: Buffer.from(html) });
const anchors = (...hrefs: string[]) => hrefs.map((href) => `<a href="${href}">x</a>`).join('');

test('reads the canonical link, og:url and anchors, and not what the page embeds', () => {
  const head = `<link rel="canonical" href="https://a.test/"><meta property="og:url" content="https://b.test/x">
    <script src="https://script.test/a.js"></script><link rel="stylesheet" href="https://style.test/a.css">`;
  const body = anchors('//WWW.C.test.:8443/', 'http://c.test', 'https://bücher.test', 'https://myapi.test');
  expect(hostsOf(head + body)).toEqual(['a.test', 'b.test', 'c.test', 'xn--bcher-kva.test', 'myapi.test']);
});

test('leaves out addresses, other schemes, what is no name, and what is no HTML', () => {
  const junk = [
    'http://127.0.0.1/',
    'http://[::1]/',
    'mailto:a@b.test',
    'ftp://c.test',
    'http://co.uk',
    '//x',
  ];
  expect(hostsOf(anchors(...junk))).toEqual([]);
  expect(hostsOf(anchors('https://a.test'), 'text/plain')).toEqual([]);
});

test('caps a link farm', () => {
  const farm = Array.from({ length: MAX_LINKED_HOSTS + 5 }, (_, n) => `https://n${n}.test`);
  expect(hostsOf(anchors(...farm))).toHaveLength(MAX_LINKED_HOSTS);
});

test('gives only normalised names, whatever the links', () => {
  const href = fc.oneof(
    fc.webUrl(),
    fc.string({ unit: 'grapheme' }).map((text) => `//${text}.test`),
  );
  const property = fc.property(fc.array(href), (hrefs) => {
    for (const host of hostsOf(anchors(...hrefs))) expect(parseDomainName(host).name).toBe(host);
  });
  fc.assert(property, { seed: 6, numRuns: 50 });
});
