import fc from 'fast-check';
import { expect, test } from 'vitest';
import { decodeText } from '../../src/analysis/decode-text.ts';

const bytes = (text) => Buffer.from(text, 'latin1');

test.for([
  [
    'a meta tag after a commented one',
    bytes('<!-- <meta charset=koi8-r> --><meta charset=gb2312>\xd6\xd0'),
    'text/html',
    '中',
  ],
  ['the header', bytes('\xcf\xf0'), 'text/html; charset=windows-1251', 'Пр'],
  ['a byte order mark over the header', Buffer.from('\ufeffé', 'utf16le'), 'text/html; charset=utf-8', 'é'],
  ['UTF-8 labelled as Latin-1', Buffer.from('Grüße'), 'text/html; charset=iso-8859-1', 'Grüße'],
  ['Latin-1 labelled as UTF-8', bytes('Gr\xfc\xdfe \x80'), 'text/html; charset=utf-8', 'Grüße €'],
  ['an unknown label', Buffer.from('é'), 'text/html; charset=nonsense', 'é'],
  ['an XML declaration', bytes('<?xml version="1.0" encoding="koi8-r"?>\xf0'), undefined, 'П'],
])('goes by %s', ([, body, type, text]) => expect(decodeText(body, type)).toContain(text));

test('any bytes under any label decode to well-formed text', () => {
  const label = fc.constantFrom('utf-8', 'utf-16', 'shift_jis', 'iso-2022-kr', 'x-user-defined', '');
  const property = fc.property(fc.uint8Array(), label, (body, charset) =>
    decodeText(body, `text/html; charset=${charset}`).isWellFormed(),
  );
  fc.assert(property, { seed: 1 });
});
