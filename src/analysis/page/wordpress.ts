import { webUrl } from '../tidy.ts';
import { linksOf, type PageOutline } from './outline.ts';
import type { Machinery } from './signals.ts';

export interface WordPress {
  version: string | null;
  assetVersion: string | null;
  /** The REST API's list of pages. */
  pagesUrl: string;
}

// Plugins, themes and bundled libraries such as jQuery carry versions of their own.
const CORE_ASSET =
  /\/wp-includes\/(?:css\/|blocks\/|js\/(?:wp-|comment-reply))[\w./-]{0,100}\?(?:[\w=&.-]{0,100}&)?ver=(\d{1,2}\.\d{1,2}(?:\.\d{1,3})?)(?![\w.])/g;

/** Null when the page shows no sign of WordPress. */
export function wordPressOf(
  page: PageOutline,
  { assets, scripts, generators }: Machinery,
  home: URL,
): WordPress | null {
  const api = webUrl(linksOf(page, 'https://api.w.org/')[0]?.href, home.href);
  // An image borrowed from another site's uploads does not count.
  const hasAssets = /\/wp-includes\/|\/wp-content\/(?:themes|plugins)\//.test(assets);
  if (!api && !hasAssets && !/^WordPress/im.test(generators)) return null;
  const sources = `${assets}\n${scripts.replaceAll('\\/', '/')}`;
  const versions = new Set(
    sources
      .matchAll(CORE_ASSET)
      .take(200)
      .map(([, version = '']) => version),
  );
  const root = api ? (api.pathname + api.search).replace(/(?:\/|%2F)?$/i, '/') : '/wp-json/';
  return {
    version: /^WordPress (\d{1,2}(?:\.\d{1,3}){1,2})/im.exec(generators)?.[1] ?? null,
    assetVersion: [...versions].sort((a, b) => a.localeCompare(b, 'en', { numeric: true })).at(-1) ?? null,
    pagesUrl: `${home.origin}${root}wp/v2/pages`,
  };
}
