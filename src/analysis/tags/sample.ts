import { readRobots, type RobotsFile } from '../robots.ts';

const FILE =
  /\.(?:pdf|zip|gz|dmg|exe|docx?|xlsx?|pptx?|csv|txt|xml|json|rss|ics|jpe?g|png|gif|svg|webp|avif|mp[34]|mov|webm)$/i;
/** Links that do something when followed. */
const ACTION =
  /log-?(?:out|off)|sign-?out|add[-_]to[-_](?:cart|wishlist)|unsubscribe|[?&](?:action|remove_item|delete)=|\/cdn-cgi\//i;
const MAX_URL_LENGTH = 500;

/** A page's links that may join the sample, taking one from each section of the site in turn. */
export function sampleCandidates(links: string[], origin: string, robots: RobotsFile | null): string[] {
  const pages = links.flatMap((link) => {
    const url = URL.parse(link.split('#', 1)[0] ?? '');
    if (url?.origin !== origin || url.username || url.href.length > MAX_URL_LENGTH) return [];
    return FILE.test(url.pathname) || ACTION.test(url.pathname + url.search) ? [] : url.href;
  });
  const distinct = [...new Set(pages)];
  const forbidden = new Set(robots && readRobots(robots.url, Buffer.from(robots.text), distinct)?.forbidden);
  const sections = Map.groupBy(
    distinct.filter((url) => !forbidden.has(url)),
    (url) => new URL(url).pathname.split('/')[1],
  );
  return [...sections.values()]
    .flatMap((urls) => urls.map((url, turn) => ({ url, turn })))
    .sort((a, b) => a.turn - b.turn)
    .map(({ url }) => url);
}
