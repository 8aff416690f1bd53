import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { readHomePage, readInnerPage } from '../../../src/analysis/page/read-page.ts';

function read(html, url = 'https://acme.com/', headers = {}) {
  return readHomePage({
    url,
    headers: { 'content-type': 'text/html', ...headers },
    body: Buffer.from(html),
  })!;
}

const jsonLd = (value) => `<script type="application/ld+json">${JSON.stringify(value)}</script>`;
const cloudflare = (email) =>
  Buffer.from([0x5a, ...Buffer.from(email).map((byte) => byte ^ 0x5a)]).toString('hex');

test.for([
  ['<!-- <title>Old</title> --><title> New\n &amp; good </title><title>Later</title>', 'New & good'],
  ['<svg><title>Icon</title></svg><title>Real</title>', 'Real'],
  ['<svg><title>Icon</title></svg>', null],
  ['<script>"<title>Fake</title>"</script><meta property="og:title" content="Shared">', 'Shared'],
  [`<title>${'x'.repeat(9000)}</title>`, 'x'.repeat(500)],
])('title %#', ([html, title]) => expect(read(html).title).toBe(title));

test.for([
  [
    '<img src="banner@2x.png"> banner@2x.png logo@3x.webp clip@home.mov info@example.com.',
    ['info@example.com'],
  ],
  ['<a href="MAILTO:A@acme.com,%20b@acme.com?cc=c@acme.com">Write</a>', ['a@acme.com', 'b@acme.com']],
  ['&#105;nfo&#64;acme&#x2e;com', ['info@acme.com']],
  [
    'ann [at] acme [dot] com, bob(at)acme.de, cy at acme dot co dot uk',
    ['ann@acme.com', 'bob@acme.de', 'cy@acme.co.uk'],
  ],
  [`<span data-cfemail="${cloudflare('a@acme.com')}">[email protected]</span>`, ['a@acme.com']],
  [`<a href="/cdn-cgi/l/email-protection#${cloudflare('a@acme.com')}">Mail</a>`, ['a@acme.com']],
  [
    jsonLd({ '@graph': [{ contactPoint: { email: 'mailto:a@acme.com' }, review: { email: 'r@b.com' } }] }),
    ['a@acme.com'],
  ],
  [
    '<span>Email</span><span>a@acme.com</span><b>Phone</b><td>b@acme.de</td><td>x</td>',
    ['a@acme.com', 'b@acme.de'],
  ],
  ['info<span>@</span><span style="display:none">nospam</span>acme<i>.</i>com', ['info@acme.com']],
  [
    'Write to a@acme.com.Call us, or 联系b@acme.cn获取 or c@bücher.de',
    ['a@acme.com', 'b@acme.cn', 'c@xn--bcher-kva.de'],
  ],
  ['<script>dsn="a@acme.com"</script><!-- b@acme.com --><input placeholder="c@acme.com">', []],
  ['Find us at acme.com, follow @acme.shop, react@18.2.0, https://user:pw@acme.com/, you@example.com', []],
])('emails %#', ([html, emails]) => expect(read(html).contacts.emails).toEqual(emails));

describe('phones', () => {
  test.for([
    ['acme.com', '<a href="tel:%2B1-415-555-2671">Call</a> (415) 555-2671', ['+14155552671']],
    ['acme.com', 'Office: 212.555.0199', ['+12125550199']],
    ['acme.de', 'Tel.: 030 / 123 456 78<br>Fax: 030 / 123 456 79', ['+493012345678']],
    ['acme.de', 'Telefon 030 1234567 / 030 7654321', ['+49301234567', '+49307654321']],
    ['acme.com', 'Phone +49 (0)30 1234567, or 089 7654321', ['+49301234567', '+49897654321']],
    ['acme.co.uk', 'To order, call 020 7946 0958 9am to 5pm', ['+442079460958']],
    ['acme.io', '<html lang="fr-FR">01 42 68 53 00', ['+33142685300']],
    ['acme.es', '<dt>Teléfono</dt><dd>912 345 678</dd>', ['+34912345678']],
    ['acme.com', '<html lang="en-US">10 High Street, London SW1A 2AA<p>020 7946 0958', ['+442079460958']],
    [
      'acme.com',
      jsonLd({ telephone: '044 668 18 00', address: { addressCountry: 'Switzerland' } }),
      ['+41446681800'],
    ],
    ['acme.de', '<p>03.04.2024<p>USt-IdNr. DE 301234567<p>Steuernummer: 030/123/45678<p>08.00 - 18.00', []],
    ['acme.de', '<p>Bestellnummer 0301 234567<p>IBAN DE89 3704 0044 0532 0130 00<p>+1.234.567,00 €', []],
    ['acme.com', '<p>Order no. 415-555-2671<p>4155552671<p>Call by 2024-03-04<a href="tel:123">x</a>', []],
  ])('on %s: %s', ([host, html, phones]) => {
    expect(read(html, `https://${host}/`).contacts.phones).toEqual(phones);
  });

  test('are kept apart from SMS links', () => {
    const { contacts } = read('<a href="sms:+14155552671?body=Hi">Text us</a>');
    expect(contacts).toMatchObject({ sms: ['+14155552671'], phones: [] });
  });
});

test.for([
  ['<p>Acme GmbH<br>Hauptstraße 12a<br>10115 Berlin<br>Telefon</p>', ['Hauptstraße 12a, 10115 Berlin']],
  ['Frankfurter Allee 3 · 60311 Frankfurt am Main', ['Frankfurter Allee 3, 60311 Frankfurt am Main']],
  ['Siège : 12 rue de la Paix, 75002 Paris', ['12 rue de la Paix, 75002 Paris']],
  ['Calle Mayor, 5, 28013 Madrid', ['Calle Mayor, 5, 28013 Madrid']],
  [
    'Visit 100 Main St, Suite 4<br>Springfield, IL 62701 today',
    ['100 Main St, Suite 4, Springfield, IL 62701'],
  ],
  ['<address>Storgata 1<br>Oslo<br>Tel: 22 33 44 55<br>a@acme.no</address>', ['Storgata 1, Oslo']],
  [
    '<b itemprop="streetAddress">1 Quay</b><meta itemprop="addressLocality" content="Cork">',
    ['1 Quay, Cork'],
  ],
  [
    jsonLd({
      address: {
        streetAddress: 'Am Markt 1',
        postalCode: 28195,
        addressLocality: 'Bremen',
        addressCountry: 'DE',
      },
    }) + 'Am Markt 1, 28195 Bremen',
    ['Am Markt 1, 28195 Bremen, DE'],
  ],
  ['<address>By Ann, 2024</address>© 2024 Acme. Over 10000 Customers', []],
])('addresses %#', ([html, addresses]) => expect(read(html).contacts.addresses).toEqual(addresses));

test('social profiles leave out share buttons, posts and look-alike hosts', () => {
  const hrefs = `https://www.linkedin.com/shareArticle?url=x https://www.facebook.com/sharer/sharer.php?u=x
    https://facebook.com/sharer.php https://twitter.com/intent/tweet https://x.com/share https://x.com/a/status/1
    https://pinterest.com/pin/create/button https://youtube.com/watch?v=1 https://linkedin.com.evil.test/company/a
    https://de.linkedin.com/company/acme/about?trk=1 //facebook.com/acme/ http://www.x.com/acme https://youtube.com/@acme`;
  const html = hrefs.split(/\s+/).map((href) => `<a href="${href}"></a>`);
  expect(read(html.join('')).contacts.profiles).toEqual([
    'https://www.linkedin.com/company/acme',
    'https://www.facebook.com/acme',
    'https://x.com/acme',
    'https://www.youtube.com/@acme',
  ]);
});

describe('languages', () => {
  const german =
    '<p>Wir backen seit vielen Jahren frisches Brot für die ganze Stadt und freuen uns auf Ihren Besuch.</p>';
  test.for([
    [
      '<html lang="pt_BR"><link rel=alternate hreflang=es-MX href=/es><link rel=alternate hreflang=x-default>',
      ['pt', 'es'],
    ],
    [german, ['de']],
    [`<html lang="en-US">${german.repeat(3)}`, ['de']],
    ['<html lang="fr">Home Blog Shop', ['fr']],
    ['<html lang="zz">42', []],
  ])('%#', ([html, languages]) => expect(read(html).languages).toEqual(languages));

  test('come from the header too', () => {
    expect(read('<p>Hi', undefined, { 'content-language': 'de, fr' }).languages).toEqual(['de', 'fr']);
  });
});

test.for([
  ['/en/about-us.html', '', 'about'],
  ['/?page_id=2', 'Über uns', 'about'],
  ['/%C3%A0-propos/', '', 'about'],
  ['/quienes-somos', '', 'about'],
  ['#/about', '', 'about'],
  ['/leistungen/dach', '', 'services'],
  ['http://www.acme.com/nos-services', '', 'services'],
  ['https://shop.acme.com/', '', 'shop'],
  ['/warenkorb', '', 'shop'],
  ['/contacto', '', 'contact'],
  ['/mentions-legales', '', 'imprint'],
  ['/roundabout', 'All about cartoons', null],
  ['/terms-of-service', 'Terms of service', null],
  ['/blog/products', 'Workshop', null],
  ['https://other.com/about', 'About', null],
  ['#about', 'About', null],
])('a link to %s labelled "%s" is %s', ([href, label, kind]) => {
  expect(Object.keys(read(`<a href="${href}">${label}</a>`).pages)).toEqual(kind ? [kind] : []);
});

test('prose and comments about a tool are no sign of it', () => {
  const html = `<p>Use googletagmanager.com/gtm.js with 'GTM-ABC123' on WordPress 6.1, add a cart and a newsletter.</p>
    <!-- <script src="https://www.googletagmanager.com/gtag/js?id=G-1"></script> --><script>dataLayer=[]</script>`;
  expect(read(html)).toMatchObject({
    hasGoogleTag: false,
    wordPress: null,
    hasCartMarkup: false,
    hasNewsletterForm: false,
  });
});

test('only web addresses are kept, resolved against the base', () => {
  const html =
    '<base href="/app/"><link rel=canonical href="javascript:x()"><link rel=icon href="data:,"><link rel="shortcut icon" href=i.ico>';
  expect(read(html)).toMatchObject({ canonicalUrl: null, faviconUrl: 'https://acme.com/app/i.ico' });
});

describe('a hostile page', () => {
  const pieces = [
    '<div>',
    '<svg>',
    '<a href=/a><b>',
    '<address>',
    '<i></u>',
    'a',
    'a@',
    'a.',
    ' ',
    '1 ',
    '+1',
    '[ ',
    ' at 1 dot 1',
    'Aa 12345 ',
  ];
  test.for(pieces)('of %j over and over is read to its end', (piece) => {
    const run = piece.repeat(200_000 / piece.length);
    const html = `<p>a@acme.com</p><title>T</title><meta name=keywords content="${run}">${run}`;
    expect(read(html)).toMatchObject({ title: 'T', contacts: { emails: ['a@acme.com'] } });
  });

  test('keeps links and hides scripts below thousands of unclosed tags', () => {
    const html = `${'<font>'.repeat(5000)}<script>"x@acme.com"</script><a href="/p">About</a> a@acme.com`;
    expect(read(html)).toMatchObject({
      pages: { about: 'https://acme.com/p' },
      contacts: { emails: ['a@acme.com'] },
    });
  });

  test('may nest JSON-LD deeper than the stack', () => {
    const html = `<script type="application/ld+json">{"@type":"Thing","a":${'['.repeat(1e5)}${']'.repeat(1e5)}}</script>`;
    expect(read(html).schemaTypes).toEqual(['Thing']);
  });

  test('of any fragments gives only well-formed values', () => {
    const fragments = fc.constantFrom(
      ...pieces,
      ...[
        '<title>',
        '</title>',
        '</a>',
        '<a href="tel:',
        '<a href="mailto:',
        '">',
        '%',
        '&#0;',
        '&#xd800;',
        '@acme.com',
      ],
      ...[
        '4155552671',
        '<html lang="',
        '<script type="application/ld+json">',
        '{"address":',
        'null}',
        '</script>',
        '<form>',
      ],
    );
    const pages = fc.array(fc.oneof(fragments, fragments, fc.string({ unit: 'binary' })), {
      maxLength: 40,
      size: 'max',
    });
    const property = fc.property(pages, (parts) => {
      const { title, contacts, languages } = read(`<!doctype html><html>${parts.join('')}`);
      expect(title ?? '').not.toMatch(/\p{Cc}|\p{Cs}/u);
      for (const email of contacts.emails) expect(email).toMatch(/^[^\s@]+@[a-z\d.-]+$/);
      for (const phone of contacts.phones) expect(phone).toMatch(/^\+\d{6,17}$/);
      for (const code of languages) expect(code).toMatch(/^[a-z]{2}$/);
    });
    fc.assert(property, { seed: 1, numRuns: 300 });
  });
});

test.each([
  '<a href="//www.facebook.com/acmeco">',
  '<a href="http:www.facebook.com/acmeco">',
  '<a href="\\\\www.facebook.com\\acmeco">',
  '<a href="/\n/www.facebook.com/acmeco">',
  '<base href="https://www.facebook.com/"><a href="acmeco">',
])('an inner page gives the profile in %j, as the home page does', (html) => {
  const document = { url: 'https://acme.com/team', headers: {}, body: Buffer.from(html) };
  const { profiles } = readInnerPage(document, undefined).contacts;
  expect(JSON.stringify(profiles)).toContain('https://www.facebook.com/acmeco');
  expect(profiles).toEqual(read(html).contacts.profiles);
});
