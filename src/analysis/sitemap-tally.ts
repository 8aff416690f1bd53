import { hidesAny, type RobotsFile } from './robots.ts';
import { parseSitemap, type Sitemap } from './sitemap.ts';

/** A sitemap reduced to what counting needs, so that little crosses back from the analysis thread. */
export type SitemapTally =
  | Exclude<Sitemap, { kind: 'sitemap' }>
  | { kind: 'sitemap'; pageHashes: Float64Array; children: string[]; hasHiddenPage: boolean; bytes: number };

/** 53 bits, from two multiplicative hashes: among five million URLs, a collision has odds near 1 in 700. */
function hashOf(text: string): number {
  let [low, high] = [0x811c9dc5, 0x41c6ce57];
  for (let index = 0; index < text.length; index++) {
    const code = text.charCodeAt(index);
    low = Math.imul(low ^ code, 0x9e3779b1);
    high = Math.imul(high ^ code ^ (low >>> 15), 0x5f356495);
  }
  return (high >>> 11) * 2 ** 32 + (low >>> 0);
}

export function tallySitemap(
  url: string,
  body: Uint8Array,
  { robots, maxBytes, maxChildren }: { robots: RobotsFile | null; maxBytes: number; maxChildren: number },
): SitemapTally {
  const sitemap = parseSitemap(url, body, maxBytes);
  if (sitemap.kind !== 'sitemap') return sitemap;
  const pages = [...new Set(sitemap.pages)];
  return {
    kind: 'sitemap',
    pageHashes: Float64Array.from(pages, hashOf),
    children: [...new Set(sitemap.children)].slice(0, maxChildren),
    hasHiddenPage: robots !== null && hidesAny(robots, pages),
    bytes: sitemap.bytes,
  };
}

export function countDistinct(lists: Float64Array[]): number {
  const all = new Float64Array(lists.reduce((sum, { length }) => sum + length, 0));
  let offset = 0;
  for (const list of lists) {
    all.set(list, offset);
    offset += list.length;
  }
  return all.sort().reduce((count, hash, index) => count + Number(hash !== all[index - 1]), 0);
}
