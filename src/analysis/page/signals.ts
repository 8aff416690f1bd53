import { linksOf, metaValues, type PageOutline } from './outline.ts';

/** A page's machinery, without its prose: writing about a product is not using it. */
export interface Machinery {
  /** The URLs of embedded resources, and of stylesheets and the like. */
  assets: string;
  scripts: string;
  hooks: string;
  generators: string;
  /** The actions, names and ids of forms and their controls. */
  controls: string;
}

type Signs = Partial<Record<keyof Machinery, RegExp>>;

const GOOGLE_TAG: Signs = {
  assets:
    /googletagmanager\.com\/(?:gtm\.js|gtag\/js|ns\.html)|google-analytics\.com\/\w{2,9}\.js|\/(?:gtag\/js|gtm\.js)\?id=/,
  scripts:
    /googletagmanager\.com\\?\/(?:gtm\.js|gtag)|google-analytics\.com\\?\/(?:analytics|ga)\.js|["']GTM-[A-Z\d]{4,10}["']|\bgtag\(\s{0,9}["']config|["']UA-\d{4,10}-\d{1,3}["']/,
};

const SHOP_PLATFORMS: Record<string, Signs> = {
  woocommerce: {
    assets: /\/plugins\/woocommerce\//,
    generators: /^WooCommerce/im,
    hooks: /\bwoocommerce-(?:page|no-js|js)\b/,
  },
  shopify: { assets: /cdn\.shopify\.com\/|\/cdn\/shop\//, scripts: /\bShopify\.(?:shop|theme) ?=/ },
  bigcommerce: { assets: /cdn\d{0,2}\.bigcommerce\.com\// },
  magento: {
    assets: /\/static\/(?:version\d{1,12}\/)?frontend\/|\/js\/mage\//,
    scripts: /\bMage\.Cookies|"Magento_\w/,
  },
  prestashop: { generators: /^PrestaShop/im, scripts: /\bvar prestashop ?=/ },
  shopware: { generators: /^Shopware/im, assets: /\/bundles\/storefront\/|\/themes\/Frontend\/Responsive\// },
  opencart: { assets: /catalog\/view\/(?:theme|javascript)\// },
  ecwid: { assets: /app\.ecwid\.com\// },
};

const CART: Signs = {
  hooks:
    /(?<![a-z])(?:add[-_]?to[-_]?(?:cart|basket|bag)|mini-?cart|cart-(?:count|drawer|contents)|warenkorb)(?![a-z])/i,
  controls: /add[-_]?to[-_]?(?:cart|basket)|\/(?:cart|basket|warenkorb|panier|carrito)(?:[/?]|$)/im,
};

const CONSENT_TOOLS =
  /cookiebot\.com|cookielaw\.org|onetrust\.com|usercentrics\.eu|cookieyes\.com|iubenda\.com\/cs|privacy-center\.org|consentmanager\.net|trustarc\.com|osano\.com|termly\.io|axept\.io|borlabs-cookie|complianz-gdpr|cookie-law-info|tarteaucitron|cookie-?consent/i;
const CONSENT: Signs = {
  assets: CONSENT_TOOLS,
  scripts: CONSENT_TOOLS,
  hooks:
    /(?:cookies?|consent|gdpr)[-_]?(?:banner|consent|notice|bar|popup|modal|dialog|hinweis)(?![a-z])|\bcmplz-/i,
};

const NEWSLETTER_WORDS =
  /newsletter|subscri(?:be|ption)|list-manage\.com|mailchimp|mc4wp|mailpoet|infolettre|bolet[ií]n/i;
const NEWSLETTER_EMBEDS = /substack\.com\/embed|embeds\.beehiiv\.com|sibforms\.com|mc-validate\.js/;

export function machineryOf(page: PageOutline): Machinery {
  const loaded = page.links.filter(({ rel }) => /stylesheet|preload|icon/i.test(rel ?? ''));
  const urls = [...page.resources.map(({ src }) => src), ...loaded.map(({ href }) => href ?? '')];
  return {
    assets: urls.filter((url) => !url.startsWith('data:')).join('\n'),
    scripts: page.inlineScripts.join('\n'),
    hooks: page.hooks,
    generators: metaValues(page, 'generator').join('\n'),
    controls: page.controls.flatMap(({ action, name, id }) => [action, name, id]).join('\n'),
  };
}

function shows(machinery: Machinery, signs: Signs): boolean {
  return Object.entries(signs).some(([part, sign]) => sign.test(machinery[part as keyof Machinery]));
}

function hasNewsletterForm(page: PageOutline, { assets, controls, hooks }: Machinery): boolean {
  if (NEWSLETTER_EMBEDS.test(assets)) return true;
  if (!page.controls.some(({ type, name }) => type?.toLowerCase() === 'email' || /mail/i.test(name ?? '')))
    return false;
  const wording = page.controls.flatMap(({ value, placeholder }) => [value, placeholder]);
  return (
    [controls, hooks, ...wording, ...page.headings].some((text) => NEWSLETTER_WORDS.test(text ?? '')) ||
    /^(?:subscribe|abonnieren|s['’]abonner|suscribirse|suscríbete)\b/im.test(page.text)
  );
}

export interface Signals {
  hasGoogleTag: boolean;
  shopPlatforms: string[];
  hasCartMarkup: boolean;
  hasConsentBanner: boolean;
  hasNewsletterForm: boolean;
  hasFeed: boolean;
}

export function signalsOf(page: PageOutline, machinery: Machinery): Signals {
  const platforms = Object.entries(SHOP_PLATFORMS).filter(([, signs]) => shows(machinery, signs));
  return {
    hasGoogleTag: shows(machinery, GOOGLE_TAG),
    shopPlatforms: platforms.map(([name]) => name),
    hasCartMarkup:
      shows(machinery, CART) ||
      metaValues(page, 'og:type').some((type) => /^product/i.test(type)) ||
      /^(?:add to (?:cart|basket|bag)|in den warenkorb|ajouter au panier|añadir al carrito)$/im.test(
        page.text,
      ),
    hasConsentBanner: shows(machinery, CONSENT),
    hasNewsletterForm: hasNewsletterForm(page, machinery),
    hasFeed: linksOf(page, 'alternate').some(({ type }) => /(?:rss|atom)\+xml|feed\+json/i.test(type ?? '')),
  };
}
