import { readdir, readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { gunzipSync } from 'node:zlib';
import { parseSitemap } from '../../src/analysis/sitemap.ts';
import type { Suite } from '../conformance.ts';

const MAX_BYTES = 64 * 2 ** 20;

/** By plain pattern matching, which shares no code with the parser and is enough for tidy samples. */
function expectedUrls(file: string, bytes: Buffer): string[] {
  const text = (file.endsWith('.gz') ? gunzipSync(bytes) : bytes).toString().replace(/<!--.*?-->/gs, '');
  const feedEntries = text.match(/<entry>.*?<\/entry>/gs);
  // An Atom entry's page is its first link. In every other form, URLs are the text outside the tags.
  const urls = feedEntries
    ? feedEntries.map((entry) => /<link [^>]*href="([^"]+)"/.exec(entry)?.[1] ?? '')
    : (text.replace(/<[^>]*>/g, ' ').match(/https?:\/\/\S+/g) ?? []);
  return urls.map((url) => url.replaceAll('&amp;', '&'));
}

function check(file: string, bytes: Buffer): (string | null)[] {
  const expected = expectedUrls(file, bytes);
  if (expected.length === 0) return [`${file}: holds no URL to look for`];
  const sitemap = parseSitemap(`https://example.com/${file}`, bytes, MAX_BYTES);
  const found = sitemap.kind === 'sitemap' ? [...sitemap.pages, ...sitemap.children] : [];
  return [
    ...expected.map((url) => (found.includes(url) ? null : `${file}: missed ${url}`)),
    ...found.filter((url) => !expected.includes(url)).map((url) => `${file}: wrongly found ${url}`),
  ];
}

/** Every URL of each sample in `sitemaps/` must be found, and no other. */
const sitemaps: Suite = {
  name: 'Sitemap URLs',

  async run(folder) {
    const samples = join(folder, 'sitemaps');
    const files = (await readdir(samples)).sort();
    const results = files.map(async (file) => check(file, await readFile(join(samples, file))));
    return (await Promise.all(results)).flat();
  },
};

export default sitemaps;
