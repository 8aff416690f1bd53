import fc from 'fast-check';
import { expect, test } from 'vitest';
import { ownDomainOf, readWebsite } from '../../../src/analysis/businesses/website.ts';

test.for([
  ['/url?q=https://shop.example/&opi=79508299&sa=U&usg=AOv', 'https://shop.example/', 'shop.example'],
  [
    'https://www.google.co.uk/url?url=https%3A%2F%2Fshop.example%2F%3Futm_source%3Dgmb%26p%3D1',
    'https://shop.example/?p=1',
    'shop.example',
  ],
  ['https://l.facebook.com/l.php?u=http%3A%2F%2Fshop.example&h=AT0', 'http://shop.example/', 'shop.example'],
  ['WWW.Shop.co.uk', 'http://www.shop.co.uk/', 'shop.co.uk'],
  ['shop.example:8080/a', 'http://shop.example:8080/a', 'shop.example'],
  ['https://leeds.chain.example/?gclid=1', 'https://leeds.chain.example/', 'chain.example'],
  ['bäckerei.example', 'http://xn--bckerei-5wa.example/', 'xn--bckerei-5wa.example'],
  ['https://anna.github.io/', 'https://anna.github.io/', 'anna.github.io'],
  ['https://m.facebook.com/joes', 'https://m.facebook.com/joes', null],
  ['/url?q=https://instagram.com/joes', 'https://instagram.com/joes', null],
  ['bit.ly/3abc', 'http://bit.ly/3abc', null],
  ['https://www.tripadvisor.co.uk/r1', 'https://www.tripadvisor.co.uk/r1', null],
  ['https://sites.google.com/view/joes', 'https://sites.google.com/view/joes', null],
  ['https://joes.business.site/', 'https://joes.business.site/', null],
  ['http://192.0.2.1/', 'http://192.0.2.1/', null],
  ['joe@gmail.com', null, null],
  ['javascript:alert(1)', null, null],
  ['/url?q=javascript:alert(1)', null, null],
  ['ftp://shop.example/', null, null],
  ['call us', null, null],
  ['4.5', null, null],
  ['', null, null],
])('%j is %j, and joins %j', ([written, website, domain]) => {
  expect(readWebsite(written!)).toBe(website);
  expect(ownDomainOf(website)).toBe(domain);
});

test('wrapping a URL changes nothing', () => {
  const property = fc.property(fc.webUrl({ withQueryParameters: true }), (url) => {
    expect(readWebsite(`/url?q=${encodeURIComponent(url)}&sa=U`)).toBe(readWebsite(url));
  });
  fc.assert(property, { seed: 6 });
});
