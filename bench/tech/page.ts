import type { ServedPage } from '../../src/analysis/tech/served-page.ts';
import type { NamedValues } from '../../src/analysis/tech/subjects.ts';

const ORIGIN = 'https://www.outdoor-shop.test';
const PLUGINS = [
  'woocommerce',
  'elementor',
  'contact-form-7',
  'wordpress-seo',
  'complianz-gdpr',
  'wp-rocket',
];
const WORDS =
  'light waterproof jacket for long days on the trail with recycled fabric taped seams and a hood that fits over any helmet free returns within thirty days'.split(
    ' ',
  );

export const DNS: NamedValues = [
  ['MX', 'aspmx.l.google.com'],
  ['TXT', 'v=spf1 include:_spf.google.com include:sendgrid.net ~all'],
  ['NS', 'ns-101.awsdns-12.com'],
  ['SOA', 'ns-101.awsdns-12.com awsdns-hostmaster.amazon.com'],
];

function words(seed: number, count: number): string {
  return Array.from(
    { length: count },
    (_, index) => WORDS[(seed * 7 + index * (1 + (seed % 5))) % WORDS.length],
  ).join(' ');
}

function repeat(count: number, part: (index: number) => string): string {
  return Array.from({ length: count }, (_, index) => part(index)).join('\n');
}

function product(id: number): string {
  const link = `${ORIGIN}/product/${words(id, 3).replaceAll(' ', '-')}-${id}/`;
  const image = `${ORIGIN}/wp-content/uploads/2025/03/item-${id}`;
  return `<li class="product type-product post-${id} instock has-post-thumbnail"><a href="${link}" class="woocommerce-LoopProduct-link">
<img width="300" height="300" src="${image}-300x300.jpg" srcset="${image}-600x600.jpg 600w" alt="${words(id, 4)}" loading="lazy">
<h2 class="woocommerce-loop-product__title">${words(id + 1, 4)}</h2><span class="price"><bdi>${20 + id}.90&nbsp;<span>&euro;</span></bdi></span></a>
<p>${words(id + 2, 30)}.</p><a href="?add-to-cart=${id}" data-product_id="${id}" class="button add_to_cart_button" rel="nofollow">Add to cart</a></li>`;
}

/** A WordPress shop's home page of about this size: plugins, tags, inline styles and data, a menu and products. */
export function shopPage(bytes: number): ServedPage {
  const share = (per100Kb: number): number => Math.ceil((per100Kb * bytes) / 100_000);
  const head = `<!doctype html><html lang="en-GB"><head><meta charset="utf-8"><title>Outdoor shop</title>
<meta name="viewport" content="width=device-width, initial-scale=1"><meta property="og:title" content="Outdoor shop">
<meta name="generator" content="WordPress 6.8.1"><meta name="generator" content="WooCommerce 9.8.5">
<!-- This site is optimized with the Yoast SEO plugin v25.1 - https://yoast.com/wordpress/plugins/seo/ -->
<link rel="stylesheet" href="https://fonts.googleapis.com/css2?family=Inter&amp;display=swap">
<link rel="stylesheet" href="https://cdn.jsdelivr.net/npm/bootstrap@5.3.3/dist/css/bootstrap.min.css">
${PLUGINS.map((name) => `<link rel="stylesheet" id="${name}-css" href="${ORIGIN}/wp-content/plugins/${name}/assets/css/frontend.min.css?ver=3.2.1" media="all">`).join('\n')}
<style>${repeat(share(120), (n) => `.has-tone-${n}-color{color:var(--wp--preset--color--tone-${n}) !important;margin:0 ${n}px}`)}</style>
<script src="${ORIGIN}/wp-includes/js/jquery/jquery.min.js?ver=3.7.1"></script>
<script src="${ORIGIN}/wp-includes/js/jquery/jquery-migrate.min.js?ver=3.4.1"></script>
<script async src="https://www.googletagmanager.com/gtag/js?id=G-BENCH00001"></script>
<script>window.dataLayer=window.dataLayer||[];function gtag(){dataLayer.push(arguments)}gtag('config','G-BENCH00001');</script>
</head><body class="home page woocommerce-no-js elementor-default"><header><nav><ul class="menu">
${repeat(share(50), (n) => `<li id="menu-item-${n}" class="menu-item menu-item-type-taxonomy"><a href="${ORIGIN}/category/${n}/">${words(n, 2)}</a></li>`)}
</ul><a href="/cart/">Cart</a><button type="button">Menu</button></nav></header><main><ul class="products">`;
  const foot = `</ul></main><footer><p>We ship with DHL and UPS.</p><img src="/pay.svg" alt="PayPal"></footer>
<script>var shop_params={${repeat(share(100), (n) => `"message_${n}":"${words(n, 9)}",`)}};</script>
${PLUGINS.flatMap((name) => ['frontend', 'vendor'].map((file) => `<script src="${ORIGIN}/wp-content/plugins/${name}/assets/js/${file}.min.js?ver=3.2.1"></script>`)).join('\n')}
<script src="https://js.stripe.com/v3/"></script><script src="https://www.google.com/recaptcha/api.js"></script></body></html>`;
  let products = '';
  for (let id = 1; head.length + products.length + foot.length < bytes; id++) products += product(id);
  return {
    url: `${ORIGIN}/`,
    headers: {
      'content-type': 'text/html; charset=UTF-8',
      server: 'nginx/1.26.2',
      'x-powered-by': 'PHP/8.3.14',
      'strict-transport-security': 'max-age=31536000',
      link: `<${ORIGIN}/wp-json/>; rel="https://api.w.org/"`,
    },
    setCookies: ['PHPSESSID=0123456789abcdef; path=/'],
    body: Buffer.from(head + products + foot),
  };
}
