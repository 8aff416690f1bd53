import { tryParseDomainName } from '../../model/domain-name.ts';
import { webUrl } from '../tidy.ts';

const names = (text: string): Set<string> => new Set(text.trim().split(/\s+/));

/** Social networks, shorteners, directories, marketplaces and site builders that unrelated firms share. */
const SHARED_SITES = names(`
  facebook.com fb.com fb.me m.me instagram.com instagr.am twitter.com x.com linkedin.com youtube.com youtu.be
  tiktok.com threads.net threads.com bsky.app xing.com vk.com ok.ru t.me wa.me wa.link whatsapp.com line.me
  snapchat.com tumblr.com medium.com substack.com nextdoor.com github.com behance.net vimeo.com weibo.com
  bit.ly bitly.com t.co goo.gl g.co g.page share.google tinyurl.com ow.ly is.gd buff.ly rebrand.ly cutt.ly rb.gy
  shorturl.at lnkd.in linktr.ee linkin.bio lnk.bio bio.link beacons.ai taplink.cc about.me forms.gle
  yell.com bbb.org foursquare.com trustpilot.com checkatrade.com angi.com thumbtack.com mapquest.com manta.com
  gelbeseiten.de dasoertliche.de pagesjaunes.fr paginegialle.it paginasamarillas.es wikipedia.org
  booking.com hotels.com vrbo.com agoda.com resy.com zomato.com doordash.com grubhub.com ubereats.com
  lieferando.de toasttab.com clover.com squareup.com etsy.com booksy.com fresha.com vagaro.com calendly.com
  zocdoc.com healthgrades.com jameda.de mindbodyonline.com
  business.site negocio.site wordpress.com wix.com weebly.com squarespace.com godaddysites.com jimdo.com
  jimdofree.com jimdosite.com site123.me mystrikingly.com
`);
/** The same, under many countries' suffixes. */
const SHARED_BRANDS = names(`
  google yelp tripadvisor pinterest amazon ebay airbnb expedia opentable thefork deliveroo just-eat treatwell
  doctolib yellowpages houzz groupon eventbrite
`);

const WRAPPERS: [address: RegExp, parameters: string[]][] = [
  [/^(?:\w+\.)?google(?:\.[a-z]{2,3}){1,2}\/(?:url|aclk)$/, ['q', 'url', 'adurl']],
  [/^lm?\.(?:facebook|instagram)\.com\/(?:l\.php)?$/, ['u']],
  [/^(?:www\.)?yelp(?:\.[a-z]{2,3}){1,2}\/biz_redir$/, ['url']],
];
const TRACKING = /^(?:utm_\w+|gclid|gbraid|wbraid|fbclid|msclkid|y_source)(?:=|$)/i;
const MAX_WRAPPINGS = 4;

function absolute(text: string): URL | null {
  if (text.startsWith('/url?')) return webUrl(`https://www.google.com${text}`);
  if (/^https?:\/\//i.test(text)) return webUrl(text);
  // A path, an email address, another scheme or a number would otherwise read as a host.
  return /^[\d.]+$|^\/(?!\/)|^[^/]*@|^[^/?]*:\//.test(text)
    ? null
    : webUrl(`http://${text.replace(/^\/\//, '')}`);
}

/** A listing's website as an http(s) URL, without redirectors or tracking. Null if it is none. */
export function readWebsite(written: string): string | null {
  let url = absolute(written.trim());
  for (let depth = 0; url !== null && depth < MAX_WRAPPINGS; depth++) {
    const { hostname, pathname, searchParams }: URL = url;
    const parameters = WRAPPERS.find(([address]) => address.test(hostname + pathname))?.[1];
    if (parameters === undefined) break;
    url = absolute(parameters.map((name) => searchParams.get(name)).find(Boolean) ?? '');
  }
  if (url === null || !/\.[^.]/.test(url.hostname)) return null;
  const kept = url.search
    .slice(1)
    .split('&')
    .filter((pair) => !TRACKING.test(pair));
  url.search = kept.join('&');
  return url.href;
}

/** The registrable domain that a website is the business's own claim to; null for a page on a shared site. */
export function ownDomainOf(website: string | null): string | null {
  const host = website === null ? null : tryParseDomainName(website);
  if (host === null) return null;
  const name = host.parent ?? host.name;
  const [brand = ''] = name.split('.');
  return SHARED_SITES.has(name) || SHARED_BRANDS.has(brand) ? null : name;
}
