import fc from 'fast-check';
import { expect, test } from 'vitest';
import { Refusal } from '../../src/model/errors.ts';
import { pageId, parsePageUrl, targetOf } from '../../src/model/target.ts';

test.for([
  ['/checkout?step=1', 'https://shop.example/checkout?step=1'],
  [' SHOP.example/a b ', 'https://shop.example/a%20b'],
  ['http://www.shop.example.:80/a#reviews', 'http://www.shop.example/a'],
  ['app.shop.example:8443/#/cart', 'https://app.shop.example:8443/#/cart'],
  ['shop.example:8443', 'https://shop.example:8443/'],
  ['//shop.example/a', 'https://shop.example/a'],
])('%s is the page %s', ([pasted, url]) => {
  expect(parsePageUrl(pasted, 'shop.example', ['url'])).toBe(url);
});

test.for([
  ['https://myshop.example/', 'is not a page of shop.example'],
  ['https://shop.example.other.example/', 'is not a page of shop.example'],
  ['javascript:alert(1)', 'is not an http or https URL'],
  ['file:///etc/hostname', 'is not an http or https URL'],
  ['https://anna:secret@shop.example/', 'A page URL cannot hold a user name or password.'],
  ['https://127.0.0.2/', 'is an IP address'],
  [`/${'a'.repeat(2000)}`, 'is longer than 2000 characters'],
  ['', 'is not an http or https URL'],
])('%s is refused', ([pasted, problem]) => {
  expect(() => parsePageUrl(pasted, 'shop.example', ['url'])).toThrow(problem);
});

test('any text is refused, or gives a stable URL that survives as a target', () => {
  const pasted = fc.tuple(
    fc.constantFrom('', '/', 'https://shop.example/', 'shop.example#/'),
    fc.string({ unit: 'binary' }),
  );
  const property = fc.property(pasted, (parts) => {
    let url;
    try {
      url = parsePageUrl(parts.join(''), 'shop.example', ['url']);
    } catch (error) {
      return error instanceof Refusal;
    }
    expect(parsePageUrl(url, null, ['url'])).toBe(url);
    expect(targetOf(pageId(url, 'u1'))).toMatchObject({ page: url, userId: 'u1' });
  });
  fc.assert(property, { seed: 5, numRuns: 500 });
});
