import { siteOf } from '../model/domain-name.ts';
import type { Reply } from '../model/reply.ts';

export interface Outline {
  html: string;
  title: string;
  /** What a visitor would read. */
  text: string;
}

type Head = Pick<Reply, 'url' | 'status' | 'headers'>;

// Challenges and parking pages say little. An article about them says more, and is neither.
export const SHORT_TEXT = 1500;
const REFUSALS = [401, 403, 405, 429, 503];

const CHALLENGE_HEADERS: [vendor: string, name: string, value: RegExp][] = [
  ['Cloudflare', 'cf-mitigated', /challenge/i],
  ['AWS WAF', 'x-amzn-waf-action', /challenge|captcha/i],
  ['Vercel', 'x-vercel-mitigated', /challenge/i],
  ['SiteGround', 'sg-captcha', /challenge/i],
];

/** Markup that only the challenge page itself holds, whatever its status. */
const CHALLENGE_PAGES: [vendor: string, markup: RegExp][] = [
  ['Cloudflare', /_cf_chl_opt|cf-browser-verification/],
  ['Imperva', /Incapsula incident ID|_Incapsula_Resource\?SWUDNSAI/],
  ['DataDome', /captcha-delivery\.com/],
  ['HUMAN', /id=["']?px-captcha/],
  ['Sucuri', /sucuri_cloudproxy_js|Sucuri WebSite Firewall - Access Denied/],
  ['SiteGround', /\/\.well-known\/sgcaptcha\//],
  ['Anubis', /id=["']?anubis_challenge/],
];

/** Markup that protected sites also put on ordinary pages, so it counts only beside a refusal. */
const REFUSAL_PAGES: [vendor: string, markup: RegExp][] = [
  ['Cloudflare', /\/cdn-cgi\/challenge-platform\/|Attention Required! \| Cloudflare/],
  ['Imperva', /_Incapsula_Resource/],
  ['Akamai', /errors(?:\.|&#46;)edgesuite(?:\.|&#46;)net/],
  ['DDoS-Guard', /ddos-guard/i],
  ['a CAPTCHA', /g-recaptcha|h-captcha|cf-turnstile/],
];

const CHALLENGE_WORDS =
  /checking (?:your browser|if the site connection is secure)|verify(?:ing)? (?:that )?you(?: are|'re) (?:a )?human|enable javascript and cookies to continue|are you a robot/i;
const CHALLENGE_TITLES =
  /^(?:just a moment|one moment, please|pardon our interruption|checking your browser)\b/i;

export function challengeVendor({ status, headers }: Head, { html, title, text }: Outline): string | null {
  const byHeader = CHALLENGE_HEADERS.find(([, name, value]) => value.test(headers[name] ?? ''));
  if (byHeader) return byHeader[0];
  if (text.length > SHORT_TEXT) return null;
  const isRefusal = REFUSALS.includes(status);
  const byMarkup = [...CHALLENGE_PAGES, ...(isRefusal ? REFUSAL_PAGES : [])].find(([, markup]) =>
    markup.test(html),
  );
  if (byMarkup) return byMarkup[0];
  const signs = [isRefusal, CHALLENGE_TITLES.test(title), CHALLENGE_WORDS.test(text)].filter(Boolean).length;
  return signs >= 2 ? 'a browser check' : null;
}

const MARKETPLACES = new Set([
  ...['afternic.com', 'atom.com', 'bodis.com', 'buydomains.com', 'dan.com', 'domainmarket.com'],
  ...['hugedomains.com', 'parkingcrew.net', 'sedo.com', 'sedoparking.com', 'undeveloped.com'],
]);

const PARKING_MARKUP =
  /sedoparking\.com|parkingcrew\.net|parklogic\.com|bodis\.com\/|\/parking-lander\/|adsense\/domains\/caf\.js|data-adblockkey=|window\.park\s*=|location\.href\s*=\s*["']\/lander["']/i;

const PARKING_WORDS = new RegExp(
  [
    'domain(?: name)?(?: [\\w.-]+)? (?:is|may be) (?:for sale|parked|available for (?:sale|purchase))',
    '(?:buy|purchase) this domain',
    'this domain(?: name)? has expired',
    'parked (?:free|domain)',
    '^[\\w-]+(?:\\.[\\w-]+)+ (?:is|may be) for sale',
    'diese domain (?:steht zum verkauf|kaufen|ist geparkt)',
    'ce (?:nom de )?domaine est (?:peut-être )?(?:à|a|en) (?:vendre|vente)',
    'este dominio (?:está|esta) (?:en venta|a la venta)',
    'questo dominio (?:è|e.?|potrebbe essere) (?:in vendita|parcheggiato)',
    '(?:acquista|compra) questo dominio',
    '(?:dit domein|deze domeinnaam) (?:is|staat) (?:mogelijk )?(?:te koop|geparkeerd)',
    'koop (?:dit domein|deze domeinnaam)',
    'este dom[ií]nio (?:est[aá]|pode estar) (?:[aà] venda|estacionado)',
    'compr(?:e|ar) este dom[ií]nio',
  ].join('|'),
  'i',
);

export function parkingSign({ url }: Head, { html, title, text }: Outline): boolean {
  const { hostname, pathname, search } = new URL(url);
  // A marketplace's own front page is a business; its page for some name is that name's parking.
  if (MARKETPLACES.has(siteOf(hostname)) && /[\w-]\.[a-z]{2,}/i.test(pathname + search)) return true;
  if (hostname === 'forsale.godaddy.com') return true;
  return (
    text.length <= SHORT_TEXT &&
    (PARKING_MARKUP.test(html) || PARKING_WORDS.test(title) || PARKING_WORDS.test(text))
  );
}
