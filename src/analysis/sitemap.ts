import { gunzipSync } from 'node:zlib';
import { codeOf } from '../model/errors.ts';
import { decodeText } from './decode-text.ts';
import { walkXml } from './markup/walk-xml.ts';
import { webUrl } from './tidy.ts';

/** `none` is something else, such as a web page; `broken` is a sitemap that cannot be read whole. */
export type Sitemap =
  | { kind: 'sitemap'; pages: string[]; children: string[] }
  | { kind: 'none' }
  | { kind: 'broken'; why: string };

const ROOTS = new Set(['urlset', 'sitemapindex', 'feed', 'rss', 'rdf']);
const ENTRIES = new Set(['url', 'sitemap', 'entry', 'item']);

/** One listed page or child, and what has been seen of its address. */
interface Entry {
  name: string;
  depth: number;
  address: string | null;
  /** Some generators leave out `<loc>`. */
  ownText: string;
}

function localName(name: string): string {
  return name.slice(name.indexOf(':') + 1).toLowerCase();
}

function addressOf(text: string, base?: string): string | null {
  const trimmed = text.trim();
  if (base && !/^(?:https?:|\/)/i.test(trimmed)) return null;
  return webUrl(trimmed, base)?.href.split('#', 1)[0] ?? null;
}

function parseXml(xml: string, url: string): Sitemap {
  const found = { pages: [] as string[], children: [] as string[], root: '', isWhole: false };
  let entry: Entry | null = null;
  let field: string | null = null;
  let depth = 0;
  // The parser calls the end of `<urlset/>` implied, as it does the end of a file cut short.
  const endsSelfClosed = xml.trimEnd().endsWith('/>');
  let isEmpty = true;
  walkXml(xml, {
    onopentag(tag, { href, rel = 'alternate' }) {
      const name = localName(tag);
      depth++;
      isEmpty = found.root === '';
      // A PHP warning may come before the root.
      if (found.root === '' && (ROOTS.has(name) || name === 'html')) found.root = name;
      // An RSS channel's image has a `url` too.
      else if (!entry && ENTRIES.has(name) && (name !== 'url' || found.root === 'urlset'))
        entry = { name, depth, address: null, ownText: '' };
      else if (entry?.address === null && depth === entry.depth + 1) {
        if (name === 'loc' || (name === 'link' && entry.name === 'item' && !href)) field = '';
        if (name === 'link' && entry.name === 'entry' && rel === 'alternate') entry.address = href ?? null;
      }
    },
    ontext(text) {
      if (field !== null) field += text;
      else if (entry?.depth === depth) entry.ownText += text;
    },
    onclosetag(tag, isImplied) {
      if (entry && field !== null) [entry.address, field] = [field, null];
      if (entry?.depth === depth) {
        const address = addressOf(entry.address ?? entry.ownText, url);
        if (address) (entry.name === 'sitemap' ? found.children : found.pages).push(address);
        entry = null;
      }
      depth--;
      if (localName(tag) === found.root) found.isWhole = !isImplied || (isEmpty && endsSelfClosed);
    },
  });
  const { pages, children, root, isWhole } = found;
  if (!ROOTS.has(root)) return { kind: 'none' };
  return isWhole
    ? { kind: 'sitemap', pages, children }
    : { kind: 'broken', why: 'breaks off before its end' };
}

function parseText(text: string): Sitemap {
  const lines = text.matchAll(/^[ \t]{0,20}(https?:\/\/.*)/gim);
  const pages = [...lines.map(([, line = '']) => addressOf(line)).filter((page) => page !== null)];
  return pages.length > 0 ? { kind: 'sitemap', pages, children: [] } : { kind: 'none' };
}

/** Reads any form that the protocol allows: XML, an index, Atom, RSS or plain text, gzipped or not. */
export function parseSitemap(url: string, body: Uint8Array, maxBytes: number): Sitemap & { bytes: number } {
  let plain = body;
  try {
    if (body[0] === 0x1f && body[1] === 0x8b) plain = gunzipSync(body, { maxOutputLength: maxBytes });
  } catch (error) {
    const isHuge = codeOf(error) === 'ERR_BUFFER_TOO_LARGE';
    const why = isHuge ? `unpacks to over ${Math.round(maxBytes / 2 ** 20)} MB` : 'is not valid gzip';
    return { kind: 'broken', why, bytes: body.length };
  }
  const text = decodeText(plain, undefined).trimStart();
  return { ...(text.startsWith('<') ? parseXml(text, url) : parseText(text)), bytes: plain.length };
}
