import robotsParserModule from 'robots-parser';
import { decodeText } from './decode-text.ts';
import { firstDistinct, webUrl, withoutWww } from './tidy.ts';

// The package declares a default export, but is CommonJS that exports the function itself.
const robotsParser = robotsParserModule as unknown as typeof robotsParserModule.default;

/** A robots.txt, in a form that can pass between threads. */
export interface RobotsFile {
  url: string;
  text: string;
}

export interface RobotsReading {
  text: string;
  sitemaps: string[];
  /** Those of the URLs asked about that we may not fetch. */
  forbidden: string[];
}

const OWN_AGENT = 'bluefrog';
const SEARCH_AGENT = 'googlebot';
const MAX_SITEMAPS = 2000;
// Matching one URL costs at worst the product of its length and the file's.
const MATCHING_BUDGET = 1e9;

/** The parser copies each rule for each agent of its group, so all agents that we never ask about become one. */
function withFewAgents(text: string): string {
  const group = new Set<string>();
  const lines = text.split(/\r\n?|\n/).flatMap((line) => {
    const [field = '', value] = (line.split('#', 1)[0] ?? '').toLowerCase().split(':', 2);
    if (value === undefined || field.trim() === '') return [];
    if (field.trim() !== 'user-agent') {
      group.clear();
      return line;
    }
    const name = value.split('/', 1)[0]?.trim() ?? '';
    const agent = ['*', OWN_AGENT, SEARCH_AGENT].includes(name) ? name : 'other';
    if (group.has(agent)) return [];
    group.add(agent);
    return `user-agent: ${agent}`;
  });
  return lines.join('\n');
}

/** Null when the bytes are a web page or other data, as on a site that answers every path. */
export function readRobots(url: string, body: Uint8Array, wanted: string[]): RobotsReading | null {
  const text = decodeText(body, undefined).replaceAll('\0', '').trim();
  const hasRules = /^[ \t]{0,20}(?:user-agent|sitemap|disallow|allow)[ \t]{0,20}:/im.test(text);
  const isPage = text.startsWith('<') && /<(?:!doctype html|html|body)/i.test(text);
  if (isPage || !(hasRules || text === '' || text.startsWith('#'))) return null;
  const robots = robotsParser(url, withFewAgents(text));
  return {
    text,
    sitemaps: firstDistinct(
      robots
        .getSitemaps()
        .values()
        .map((line) => webUrl(line, url)?.href),
      MAX_SITEMAPS,
    ),
    forbidden: wanted.filter((page) => robots.isAllowed(page, OWN_AGENT) === false),
  };
}

export function crawlRule(
  { url, text }: RobotsFile,
  page: string,
): { isAllowed: boolean; delaySeconds: number } {
  const robots = robotsParser(url, withFewAgents(text));
  return {
    isAllowed: robots.isAllowed(page, OWN_AGENT) !== false,
    delaySeconds: robots.getCrawlDelay(OWN_AGENT) ?? 0,
  };
}

/** Whether the file shuts search engines out of any of these pages. A list beyond the budget is sampled evenly. */
export function hidesAny({ url, text }: RobotsFile, pages: string[]): boolean {
  if (!/disallow[ \t]{0,20}:[ \t]{0,20}[/*]/i.test(text)) return false;
  const robots = robotsParser(url, withFewAgents(text));
  const { origin, host } = new URL(url);
  let credit = 0;
  return pages.some((page) => {
    credit += MATCHING_BUDGET / pages.length;
    if (credit < page.length * text.length) return false;
    credit -= page.length * text.length;
    const listed = webUrl(page);
    if (listed === null || withoutWww(listed.host) !== withoutWww(host)) return false;
    return robots.isAllowed(origin + listed.pathname + listed.search, SEARCH_AGENT) === false;
  });
}
