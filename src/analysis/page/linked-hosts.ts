import { tryParseDomainName } from '../../model/domain-name.ts';
import { webUrl } from '../tidy.ts';
import { linksOf, metaValues } from './outline.ts';
import { type Document, parsePage } from './read-page.ts';

export const MAX_LINKED_HOSTS = 1000;

/** The names in a page's canonical link, og:url and anchors, each once. */
export function linkedHosts(document: Document): string[] {
  const parsed = parsePage(document);
  if (parsed === null) return [];
  const { page, base, links } = parsed;
  const declared = [...linksOf(page, 'canonical').map(({ href }) => href), ...metaValues(page, 'og:url')];
  const urls = [...declared.flatMap((text) => webUrl(text, base) ?? []), ...links.map(({ url }) => url)];
  const hosts = [...new Set(urls.map(({ hostname }) => hostname))];
  const names = hosts.flatMap((host) => tryParseDomainName(host)?.name ?? []);
  return [...new Set(names)].slice(0, MAX_LINKED_HOSTS);
}
