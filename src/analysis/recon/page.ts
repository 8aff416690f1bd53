import { siteOf } from '../../model/domain-name.ts';
import type { Reply } from '../../model/reply.ts';
import { decodeText } from '../decode-text.ts';
import { mayBeHtml } from '../glance.ts';
import { walkHtml } from '../markup/walk-html.ts';
import { tidy, webUrl } from '../tidy.ts';
import { bare, type Verdict, when } from './verdict.ts';

interface Resource {
  tag: string;
  url: URL;
  isPinned: boolean;
}

const MAX_RESOURCES = 2000;
const BASIC_TAGS = ['title', 'description', 'viewport'];
const SOCIAL_TAGS = ['og:title', 'og:description', 'og:image', 'twitter:card'];
const ROBOT_TAGS = ['robots', 'googlebot'];
const KEPT_TAGS = [...BASIC_TAGS, ...SOCIAL_TAGS, ...ROBOT_TAGS, 'generator'];
const WITH_SOURCE = ['script', 'img', 'iframe', 'video', 'audio', 'source', 'embed'];
const NOINDEX = /(?:^|,) ?(?:noindex|none) ?(?:,|$)/i;

function addressIn(
  tag: string,
  { src, href, rel = '' }: Record<string, string | undefined>,
): string | undefined {
  if (tag === 'link') return /\bstylesheet\b/i.test(rel) ? href : undefined;
  return WITH_SOURCE.includes(tag) ? src : undefined;
}

function read(html: string, pageUrl: string): { tags: Map<string, string>; resources: Resource[] } {
  const tags = new Map<string, string>();
  const resources: Resource[] = [];
  const note = (name: string, text: string | undefined): void => {
    const value = KEPT_TAGS.includes(name) ? tidy(text, 200) : null;
    if (value && (!tags.has(name) || (ROBOT_TAGS.includes(name) && NOINDEX.test(value))))
      tags.set(name, value);
  };
  let base: string | undefined;
  let title = '';
  let isInTitle = false;
  // A picture's title is not the page's, and a template loads nothing.
  let inert = 0;
  walkHtml(html, {
    onopentag(tag, attributes) {
      if (tag === 'svg' || tag === 'template') inert++;
      if (inert > 0) return;
      isInTitle = tag === 'title';
      if (tag === 'base') base ??= webUrl(attributes.href, pageUrl)?.href;
      if (tag === 'meta') {
        for (const name of [attributes.name, attributes.property])
          if (name && name !== 'title') note(name.toLowerCase(), attributes.content);
      }
      const url = resources.length < MAX_RESOURCES && webUrl(addressIn(tag, attributes), base ?? pageUrl);
      if (url) resources.push({ tag, url, isPinned: Boolean(attributes.integrity?.trim()) });
    },
    onclosetag(tag) {
      if (tag === 'svg' || tag === 'template') inert = Math.max(0, inert - 1);
      if (isInTitle) note('title', title);
      isInTitle = false;
    },
    ontext(text) {
      if (isInTitle && title.length < 2000) title += text;
    },
  });
  return { tags, resources };
}

function judgeTags(tags: Map<string, string>, robotsHeader: string): Verdict {
  const shown = (name: string): string => `${name}: ${tags.get(name)}`;
  return {
    found: {
      'meta-noindex': [
        ...ROBOT_TAGS.filter((name) => NOINDEX.test(tags.get(name) ?? '')).map(shown),
        ...when(NOINDEX.test(robotsHeader), `x-robots-tag: ${robotsHeader}`),
      ],
      'meta-basics-missing': BASIC_TAGS.filter((name) => !tags.has(name)),
      'meta-social-missing': SOCIAL_TAGS.filter((name) => !tags.has(name)),
    },
    details: KEPT_TAGS.filter((name) => tags.has(name)).map(shown),
  };
}

function judgeResources(resources: Resource[], page: URL): Verdict {
  const foreign = resources.filter(({ url }) => siteOf(url.hostname) !== siteOf(page.hostname));
  const addresses = (some: Resource[]): string[] => some.map(({ url }) => bare(url.href));
  return {
    found: {
      'mixed-content': addresses(
        resources.filter(({ url }) => page.protocol === 'https:' && url.protocol === 'http:'),
      ),
      'script-without-integrity': addresses(
        foreign.filter(({ tag, isPinned }) => tag === 'script' && !isPinned),
      ),
    },
    details: foreign.map(({ tag, url }) => `${tag === 'link' ? 'stylesheet' : tag} from ${url.host}`),
  };
}

/** Null when the reply is not HTML. */
export function judgePage({
  url,
  headers,
  body,
}: Pick<Reply, 'url' | 'headers' | 'body'>): { tags: Verdict; resources: Verdict } | null {
  if (body.length === 0 || !mayBeHtml(headers)) return null;
  const { tags, resources } = read(decodeText(body, headers['content-type']), url);
  return {
    tags: judgeTags(tags, tidy(headers['x-robots-tag'], 200) ?? ''),
    resources: judgeResources(resources, new URL(url)),
  };
}
