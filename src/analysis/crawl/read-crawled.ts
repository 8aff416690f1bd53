import type { CountryCode } from 'libphonenumber-js/max';
import type { MediaCounts, PageContent } from '../../model/crawl.ts';
import { decodeText } from '../decode-text.ts';
import { walkHtml } from '../markup/walk-html.ts';
import { countryOfLanguage } from '../page/phone-region.ts';
import { type Attributes, linksOf, metaValues } from '../page/outline.ts';
import { type Document, parsePage, readingOf } from '../page/read-page.ts';
import { parseSitemap } from '../sitemap.ts';
import { firstDistinct, tidy, webUrl } from '../tidy.ts';
import { crawlUrl, isOnHost } from './urls.ts';

export interface CrawlReading {
  content: PageContent;
  fingerprint: string;
  /** Its title or first heading is a notice that the page is missing, and not an article on such notices. */
  saysNotFound: boolean;
  /** An app's empty shell has none. */
  hasHeading: boolean;
  country: CountryCode | undefined;
}

const MAX_FOLLOWED_LINKS = 2000;
const UNSHOWN = new Set(['noscript', 'template']);
const VIDEO_PLAYERS =
  /\/\/(?:[\w-]+\.){0,3}(?:youtube(?:-nocookie)?\.com|vimeo\.com|dailymotion\.com|wistia\.(?:com|net)|loom\.com|vidyard\.com|brightcove\.net|twitch\.tv)\//i;
const NOT_FOUND_NOTICE =
  /^(?:(?:oops|sorry|error|fehler|erreur|404)\W*)*(?:404|(?:(?:page|product|file|seite|página) )?(?:not found|nicht gefunden|introuvable|non trouvée|no encontrada))\W*(?:404\W*)?$/i;

/** An empty `alt` says that the image is decoration, as these roles do. */
function lacksAlt(image: Attributes): boolean {
  const isDecoration = /^(?:presentation|none)$/i.test(image.role ?? '') || image['aria-hidden'] === 'true';
  return (
    image.alt === undefined && !isDecoration && !image['aria-label']?.trim() && !image['aria-labelledby']
  );
}

/** Leaves out `noscript`, which holds tracking pixels and second copies of lazy images. */
function countMedia(html: string): MediaCounts {
  const counts = { images: 0, imagesWithoutAlt: 0, videos: 0, iframes: 0 };
  let unshown = 0;
  walkHtml(html, {
    onopentag(name, attributes) {
      if (UNSHOWN.has(name)) unshown++;
      if (unshown > 0) return;
      if (name === 'img') counts.images++;
      if (name === 'img' && lacksAlt(attributes)) counts.imagesWithoutAlt++;
      if (name === 'iframe') counts.iframes++;
      const isPlayer = name === 'iframe' && VIDEO_PLAYERS.test(`${attributes.src} ${attributes['data-src']}`);
      if (name === 'video' || isPlayer) counts.videos++;
    },
    onclosetag(name) {
      if (UNSHOWN.has(name)) unshown--;
    },
  });
  return counts;
}

/** Null when the reply is not an HTML document. `country` is the home page's. */
export function readCrawled(document: Document, country: CountryCode | undefined): CrawlReading | null {
  const parsed = parsePage(document);
  if (parsed === null) return null;
  const { url, base, page } = parsed;
  const reading = readingOf(parsed, country ?? countryOfLanguage(page.language ?? 'en'));
  const own = crawlUrl(url);
  const links = [...new Set(parsed.links.map((link) => crawlUrl(link.url)))].filter((link) => link !== own);
  const internalLinks = links.filter((link) => isOnHost(link, url.host)).length;
  const canonical = webUrl(linksOf(page, 'canonical')[0]?.href, base);
  const title = tidy(page.title, 500);
  const notices = [title, tidy(page.headings[0], 100)].flatMap((text) => text?.split(/ [|–—·-] /) ?? []);
  return {
    content: {
      title,
      description: tidy(metaValues(page, 'description')[0], 1000),
      canonicalUrl: canonical && crawlUrl(canonical),
      links: links.slice(0, MAX_FOLLOWED_LINKS),
      internalLinks,
      externalLinks: links.length - internalLinks,
      contacts: reading.contacts,
      ...countMedia(decodeText(document.body, document.headers['content-type'])),
    },
    fingerprint: reading.fingerprint,
    saysNotFound: notices.some((text) => text.length < 60 && NOT_FOUND_NOTICE.test(text)),
    hasHeading: page.headings.length > 0,
    country: reading.country,
  };
}

/** The first `max` of a sitemap's pages on `host`, and of its children. */
export function listSitemap(
  { url, body }: Pick<Document, 'url' | 'body'>,
  { host, max, maxBytes }: { host: string; max: number; maxBytes: number },
): { pages: string[]; children: string[] } | 'none' | 'broken' {
  const sitemap = parseSitemap(url, body, maxBytes);
  if (sitemap.kind !== 'sitemap') return sitemap.kind;
  const own = sitemap.pages.values().filter((page) => isOnHost(page, host));
  return {
    pages: firstDistinct(
      own.map((page) => crawlUrl(new URL(page))),
      max,
    ),
    children: firstDistinct(sitemap.children, max),
  };
}
