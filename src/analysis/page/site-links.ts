import { siteOf } from '../../model/domain-name.ts';
import { percentDecoded, withoutWww } from '../tidy.ts';

export interface Link {
  url: URL;
  label: string;
}

const whole = (alternatives: string): RegExp => new RegExp(`^(?:${alternatives})$`);

/** Each is matched against a whole path segment or a whole label, as `slug` writes them. */
const PAGE_NAMES = {
  about: whole(
    'about(?:-?us|-me|-the-(?:company|team|firm))?|who-we-are|our-(?:story|company)|company|ue?ber-?(?:uns|mich)|wir-ue?ber-uns|wer-wir-sind|(?:das-)?unternehmen|a-propos(?:-de-nous)?|qui-(?:sommes-nous|suis-je)|notre-histoire|(?:sobre-)?nosotros|sobre-(?:mi|nos)|quienes-somos|acerca-de(?:-nosotros)?|chi-siamo|over-ons|quem-somos',
  ),
  services: whole(
    '(?:(?:our|my|all|nos|mes)-)?services|service|what-we-do|(?:unsere-|meine-)?(?:dienst)?leistungen|(?:nos-)?prestations|(?:nuestros-)?servicios|servizi|diensten|servicos',
  ),
  shop: whole(
    '(?:(?:shopping|view|my)-)?(?:cart|basket)|shopping-bag|checkout|(?:online-?|web|e-?)?shop|shop-(?:now|all)|store|products?|warenkorb|kasse|produkte?|(?:mon-)?panier|boutique|produits?|carrito|cesta|tienda|productos?|carrello|winkelwagen|carrinho',
  ),
  contact: whole(
    'contacts?(?:-?us|-me|-form)?|get-in-touch|kontakt(?:formular|ieren-sie-uns)?|(?:nous-)?contacter|contactez-nous|contact[oa]r?|contact[ae]nos|contatti|contato',
  ),
  imprint: whole('impressum|imprint|legal-notice|mentions-legales|aviso-legal|note-legali|colofon'),
};

export type PageKind = keyof typeof PAGE_NAMES;

const KINDS = Object.keys(PAGE_NAMES) as PageKind[];
const ANY_NAME = new RegExp(KINDS.map((kind) => PAGE_NAMES[kind].source).join('|'));
const NOT_A_PAGE = /\.(?:pdf|jpe?g|png|gif|svg|webp|zip|docx?|vcf|mp[34]|css|js|xml)$/i;
// Under these, a segment is an article's subject and not a part of the site.
const ARTICLES = /^(?:blog|news|tags?|category|posts?|articles?|wiki|docs|\d{4})$/;
const MAX_FOLLOWED_LENGTH = 500;

function slug(text: string): string {
  if (text.length > 60) return '';
  if (/^[a-z\d]+(?:-[a-z\d]+)*$/.test(text)) return text;
  const plain = /^[ -~]*$/.test(text) ? text : text.normalize('NFD').replace(/\p{M}/gu, '');
  return plain
    .toLowerCase()
    .replace(/[^a-z\d]+/g, '-')
    .replace(/^-|-$/g, '');
}

/** A single-page app's `#/about` is a page; `#about` is only a place on one. */
function routeOf({ pathname, hash }: URL): string {
  return /^#!?\/./.test(hash) ? hash.replace(/^#!?/, '') : pathname;
}

/** Zero when the link is not of this kind, and higher for a surer one. */
function strength(kind: PageKind, segments: string[], label: string, host: string): number {
  const name = PAGE_NAMES[kind];
  const byPath = name.test(segments.at(-1) ?? host) ? 3 : Number(segments.some((part) => name.test(part)));
  return byPath + (name.test(label) ? 2 : 0);
}

/** The page on the home page's own origin, so that its robots.txt applies and no redirect is spent. */
function onOrigin(url: URL, home: URL): string {
  const isAlias = withoutWww(url.host) === withoutWww(home.host);
  return (
    (isAlias ? home.origin : url.origin) +
    url.pathname +
    url.search +
    (routeOf(url) === url.pathname ? '' : url.hash)
  );
}

/** Tells whether a URL is on the same registrable domain as `home`. */
export function sameSiteAs(home: URL): (url: URL) => boolean {
  const site = siteOf(home.hostname);
  return ({ hostname }) => hostname === site || hostname.endsWith(`.${site}`);
}

/** How many other pages of its site a page links to, and the likeliest link of each kind. */
export function siteLinksOf(
  links: Link[],
  home: URL,
): { count: number; pages: Partial<Record<PageKind, string>> } {
  const isInternal = sameSiteAs(home);
  const seen = new Set<string>();
  const pages: Partial<Record<PageKind, string>> = {};
  const best = { about: 0, services: 0, shop: 0, contact: 0, imprint: 0 };
  for (const { url, label } of links) {
    if (!isInternal(url) || NOT_A_PAGE.test(url.pathname) || url.pathname.startsWith('/cdn-cgi/')) continue;
    const target = onOrigin(url, home);
    if (target === home.href) continue;
    seen.add(target);
    if (target.length > MAX_FOLLOWED_LENGTH) continue;
    const route = percentDecoded(routeOf(url)).replace(/(?:\/index)?\.\w{3,5}$/, '');
    const parts = route.split('/', 6).filter(Boolean).map(slug);
    const segments = parts.slice(0, -1).some((part) => ARTICLES.test(part)) ? [''] : parts;
    const isElsewhere = !target.startsWith(`${home.origin}/`);
    const subdomain = isElsewhere ? url.hostname.slice(0, url.hostname.indexOf('.')) : '';
    const words = slug(label);
    if (![words, subdomain, ...segments].some((text) => ANY_NAME.test(text))) continue;
    for (const kind of KINDS) {
      const score = strength(kind, segments, words, subdomain) / (isElsewhere ? 10 : 1);
      if (score > best[kind]) [best[kind], pages[kind]] = [score, target];
    }
  }
  return { count: seen.size, pages };
}
