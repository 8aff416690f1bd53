import { expect, test } from 'vitest';
import { readHeaders } from '../../src/analysis/response-headers.ts';

const read = (headers, url = 'https://a.test/', setCookies = []) => readHeaders({ url, headers, setCookies });

test.for([
  ['Apache/2.4.57 (Debian) OpenSSL/3.0', 'Apache', '2.4.57'],
  ['Microsoft-IIS/10.0', 'Microsoft-IIS', '10.0'],
  ['Google Frontend', 'Google Frontend', null],
  ['ECS (dcb/7F83)', 'ECS', null],
  [undefined, null, null],
])('splits the server %s', ([server, serverType, serverVersion]) => {
  expect(read({ server })).toMatchObject({ serverType, serverVersion });
});

test('HSTS needs https and an age', () => {
  const hsts = (age, url?) => read({ 'strict-transport-security': `max-age=${age}` }, url).hasHsts;
  expect([hsts(60), hsts(0), hsts(60, 'http://a.test/')]).toEqual([true, false, false]);
});

test('a cookie is secure by its attribute, not its name or value', () => {
  expect(read({}, undefined, ['secure=secure', 'a=1; SECURE']).insecureCookies).toBe(1);
});
