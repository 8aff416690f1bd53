import type { BrokenLink, CrawledPage, LinkVerdict } from '../../model/crawl.ts';
import { isOnHost, pageIdentity } from './urls.ts';

const MAX_FOUND_ON = 20;

/** A page, with what only the whole crawl tells of it. Null where it has no content. */
export interface JudgedPage extends CrawledPage {
  brokenLinks: number | null;
  uncheckedLinks: number | null;
  hasDuplicateTitle: boolean | null;
  hasDuplicateDescription: boolean | null;
}

/** Tells whether a page shares a text with another page. One that names the other as canonical is the same page. */
function duplicatesOf(
  pages: CrawledPage[],
  text: 'title' | 'description',
): (page: CrawledPage) => boolean | null {
  const leadsTo = new Map<string, string>();
  for (const { url, content, redirectChain } of pages) {
    const target = content?.canonicalUrl ?? redirectChain.at(-1);
    if (target && pageIdentity(target) !== pageIdentity(url))
      leadsTo.set(pageIdentity(url), pageIdentity(target));
  }
  const identityOf = ({ url }: CrawledPage): string => {
    const path = [pageIdentity(url)];
    for (let next; (next = leadsTo.get(path.at(-1) ?? '')); path.push(next))
      // Pages that name each other are one page too.
      if (path.includes(next)) return path.slice(path.indexOf(next)).sort()[0] ?? next;
    return path.at(-1) ?? url;
  };
  const textOf = ({ content }: CrawledPage): string | undefined => content?.[text]?.toLowerCase();
  const groups = Map.groupBy(pages.filter(textOf), textOf);
  const shared = new Set(groups.keys().filter((key) => new Set(groups.get(key)?.map(identityOf)).size > 1));
  return (page) => page.content && shared.has(textOf(page));
}

export function judgeCrawl(
  pages: CrawledPage[],
  verdicts: ReadonlyMap<string, LinkVerdict>,
  host: string,
): { pages: JudgedPage[]; brokenLinks: BrokenLink[]; uncheckedLinks: number } {
  const broken = new Map<string, BrokenLink>();
  const unchecked = new Set<string>();
  const [sharesTitle, sharesDescription] = [duplicatesOf(pages, 'title'), duplicatesOf(pages, 'description')];
  const judged = pages.map((page) => {
    const { content } = page;
    let [works, fails] = [0, 0];
    for (const url of content?.links ?? []) {
      const verdict = verdicts.get(url);
      if (verdict?.state === 'WORKS') works++;
      else if (verdict?.state !== 'BROKEN') unchecked.add(url);
      else {
        fails++;
        const { statusCode, reason } = verdict;
        const link = broken.get(url) ?? {
          url,
          isExternal: !isOnHost(url, host),
          statusCode,
          reason,
          pageCount: 0,
          foundOn: [],
        };
        if (++link.pageCount <= MAX_FOUND_ON) link.foundOn.push(page.url);
        broken.set(url, link);
      }
    }
    return {
      ...page,
      brokenLinks: content && fails,
      uncheckedLinks: content && content.internalLinks + content.externalLinks - works - fails,
      hasDuplicateTitle: sharesTitle(page),
      hasDuplicateDescription: sharesDescription(page),
    };
  });
  return {
    pages: judged,
    brokenLinks: [...broken.values()].sort((a, b) => b.pageCount - a.pageCount),
    uncheckedLinks: unchecked.size,
  };
}
