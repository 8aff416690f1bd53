import { gzipSync } from 'node:zlib';
import { canonical, file, routes, send, withHeaders } from '../handlers.ts';
import type { Site } from '../testnet.ts';
import { type Content, googleTag, jsonLd, type Layout, pages, render, stylesheet } from './kit/layout.ts';
import { illustration } from './kit/pictures.ts';
import { robots, sitemap, sitemapIndex } from './kit/sitemaps.ts';
import { zone } from './kit/zone.ts';

const name = 'roesterei-morgentau.test';
const origin = `https://www.${name}`;
const brand = 'Rösterei Morgentau';
const THEME = '/wp-content/themes/storefront';
const WOO = '/wp-content/plugins/woocommerce/assets';
const SOCIAL = {
  Instagram: 'https://www.instagram.com/roesterei.morgentau.test/',
  Facebook: 'https://www.facebook.com/roesterei.morgentau.test',
  LinkedIn: 'https://www.linkedin.com/company/roesterei-morgentau-test',
};

const products = [
  {
    slug: 'hausmischung',
    title: 'Hausmischung',
    price: '8.90',
    notes: 'Schokolade und Haselnuss, für jeden Tag.',
  },
  {
    slug: 'espresso-nachtschicht',
    title: 'Espresso Nachtschicht',
    price: '9.50',
    notes: 'Dunkel geröstet, mit dichter Crema.',
  },
  {
    slug: 'aethiopien-sidamo',
    title: 'Äthiopien Sidamo',
    price: '11.90',
    notes: 'Blumig und hell, am besten aus dem Filter.',
  },
  {
    slug: 'peru-entkoffeiniert',
    title: 'Peru, entkoffeiniert',
    price: '10.40',
    notes: 'Mild und süß, auch für den Abend.',
  },
].map((product) => ({
  ...product,
  path: `/produkt/${product.slug}/`,
  image: `/wp-content/uploads/2026/03/${product.slug}.svg`,
  priceTag: `<p class="price"><span class="woocommerce-Price-amount">${product.price.replace('.', ',')} €</span> je 250 g, inkl. MwSt.</p>`,
}));

const cards = `<ul class="products cards">${products
  .map(
    ({ path, image, title, priceTag }) =>
      `<li class="product"><a href="${path}"><img src="${image}" alt="" width="800" height="500"><h2>${title}</h2></a>${priceTag}</li>`,
  )
  .join('')}</ul>`;

// The Bundesnetzagentur keeps 030 23125 for films and books.
const contact = `<address>${brand} GmbH<br>Bohnengasse 12<br>10997 Berlin<br>Deutschland</address>
<p>Telefon: <a href="tel:+493023125042">030 23125042</a><br>E-Mail: <a href="mailto:hallo@${name}">hallo@${name}</a></p>`;

const layout: Layout = {
  brand,
  language: 'de-DE',
  menu: { '/shop/': 'Shop', '/ueber-uns/': 'Über uns', '/kontakt/': 'Kontakt', '/warenkorb/': 'Warenkorb' },
  head: `
<meta name="generator" content="WordPress 6.8.1"><meta name="generator" content="WooCommerce 9.8.5">
<link rel="https://api.w.org/" href="${origin}/wp-json/"><link rel="icon" href="/wp-content/uploads/logo.svg">
<link rel="stylesheet" id="wp-block-library-css" href="/wp-includes/css/dist/block-library/style.min.css?ver=6.8.1">
<link rel="stylesheet" id="woocommerce-general-css" href="${WOO}/css/woocommerce.css?ver=9.8.5">
<link rel="stylesheet" id="storefront-style-css" href="${THEME}/style.css?ver=4.6.1">
<script src="${WOO}/js/frontend/woocommerce.min.js?ver=9.8.5"></script>
${googleTag('G-TESTNET001')}`,
  footer: `<a href="/impressum/">Impressum</a> <a href="/datenschutz/">Datenschutz</a> ${Object.entries(
    SOCIAL,
  )
    .map(([label, url]) => `<a href="${url}" rel="noopener">${label}</a>`)
    .join(' ')}`,
};

function textPage(title: string, body: string): Content {
  return { title: `${title} – ${brand}`, body: `<h1>${title}</h1>${body}` };
}

const listed: Record<string, Content> = {
  '/': {
    title: `${brand} – Kaffee, frisch geröstet in Berlin`,
    description:
      'Kaffee und Espresso aus direktem Handel, jede Woche frisch in Berlin geröstet. Versandkostenfrei ab 35 €.',
    head: jsonLd({
      '@type': 'Store',
      name: brand,
      url: `${origin}/`,
      telephone: '+49 30 23125042',
      address: {
        '@type': 'PostalAddress',
        streetAddress: 'Bohnengasse 12',
        postalCode: '10997',
        addressLocality: 'Berlin',
        addressCountry: 'DE',
      },
      sameAs: Object.values(SOCIAL),
    }),
    body: `<h1>Kaffee, der nach Morgen schmeckt</h1>
<p>Wir rösten jede Woche in kleinen Mengen und verschicken noch am selben Tag. Unsere Bohnen kaufen wir direkt bei
Kooperativen, die wir seit vielen Jahren kennen. Ab 35 € ist der Versand innerhalb Deutschlands kostenlos.</p>
<p><a class="button" href="/shop/">Zum Shop</a></p>${cards}`,
  },
  '/shop/': textPage('Shop', cards),
  '/ueber-uns/': textPage(
    'Über uns',
    '<p>Seit 2014 rösten wir in einem Kreuzberger Hinterhof: langsam, in der Trommel und nie mehr als zwölf Kilo auf einmal.</p>',
  ),
  '/kontakt/': textPage(
    'Kontakt',
    `<p>Der Laden ist von Dienstag bis Samstag zwischen 9 und 18 Uhr geöffnet.</p>${contact}
<p><a href="sms:+493023125042">Per SMS vorbestellen</a></p>`,
  ),
  '/impressum/': textPage('Impressum', `<h2>Angaben gemäß § 5 DDG</h2>${contact}`),
  '/datenschutz/': textPage(
    'Datenschutz',
    `<p>Wir verarbeiten Ihre Daten, um Bestellungen abzuwickeln und Besuche zu zählen. Auskunft erhalten Sie unter datenschutz@${name}.</p>`,
  ),
};

const productPages = Object.fromEntries(
  products.map(({ path, title, notes, image, price, priceTag }): [string, Content] => [
    path,
    {
      ...textPage(
        title,
        `<img src="${image}" alt="" width="480" height="300"><p>${notes}</p>${priceTag}
<form class="cart" action="/warenkorb/"><button class="single_add_to_cart_button">In den Warenkorb</button></form>`,
      ),
      head: jsonLd({
        '@type': 'Product',
        name: title,
        offers: { '@type': 'Offer', price, priceCurrency: 'EUR' },
      }),
    },
  ]),
);

const restPages = Object.entries(listed).map(([path, { title, body }], index) => ({
  id: index + 2,
  slug: path.replaceAll('/', '') || 'start',
  status: 'publish',
  type: 'page',
  link: origin + path,
  title: { rendered: title },
  content: { rendered: body },
}));

const site = routes(
  {
    ...pages(layout, {
      ...listed,
      ...productPages,
      '/warenkorb/': textPage(
        'Warenkorb',
        '<p class="cart-empty woocommerce-info">Ihr Warenkorb ist leer.</p>',
      ),
    }),
    ...Object.fromEntries(products.map(({ image }, index) => [image, illustration(15 + 30 * index)])),
    '/wp-content/uploads/logo.svg': illustration(25),
    [`${THEME}/style.css`]: file('text/css', stylesheet('#6b3a1e', '#faf5ee', 'Georgia,serif')),
    [`${WOO}/css/woocommerce.css`]: file(
      'text/css',
      '.product h2{font-size:1.15rem}.woocommerce-Price-amount{font-weight:700}',
    ),
    [`${WOO}/js/frontend/woocommerce.min.js`]: file(
      'text/javascript',
      'var woocommerce_params={wc_ajax_url:"/?wc-ajax=%%endpoint%%"};',
    ),
    '/wp-includes/css/dist/block-library/style.min.css': file('text/css', '.wp-block-image{margin:0 0 1em}'),
    '/wp-json/': file(
      'application/json',
      JSON.stringify({ name: brand, url: origin, namespaces: ['wp/v2', 'wc/v3', 'wc/store/v1'] }),
    ),
    '/wp-json/wp/v2/pages': file('application/json', JSON.stringify(restPages), {
      'x-wp-total': restPages.length,
      'x-wp-totalpages': 1,
    }),
    '/robots.txt': robots(
      'Disallow: /wp-admin/',
      'Disallow: /warenkorb/',
      `Sitemap: ${origin}/sitemap_index.xml`,
    ),
    '/sitemap_index.xml': file(
      'application/xml',
      sitemapIndex(origin, ['/page-sitemap.xml.gz', '/product-sitemap.xml.gz']),
    ),
    '/page-sitemap.xml.gz': file('application/gzip', gzipSync(sitemap(origin, Object.keys(listed)))),
    '/product-sitemap.xml.gz': file('application/gzip', gzipSync(sitemap(origin, Object.keys(productPages)))),
  },
  send(404, render(layout, textPage('Seite nicht gefunden', '<p>Hier ist leider nichts.</p>'))),
);

/** A German WordPress and WooCommerce shop. */
export const shop: Site = {
  name,
  handler: withHeaders(
    {
      server: 'Apache/2.4.62 (Debian)',
      'cache-control': 'max-age=0, must-revalidate',
      'x-powered-by': 'PHP/8.2.28',
      link: `<${origin}/wp-json/>; rel="https://api.w.org/"`,
    },
    canonical(origin, site),
  ),
  certificate: { organisation: `${brand} GmbH` },
  records: zone(name, {
    host: 'spreehosting.test',
    mail: ['mx1.spreehosting.test', 'mx2.spreehosting.test'],
    txt: [
      'v=spf1 mx include:_spf.spreehosting.test ~all',
      'google-site-verification=testnet-roesterei-morgentau',
    ],
    dmarc: `v=DMARC1; p=none; rua=mailto:dmarc@${name}`,
  }),
};
