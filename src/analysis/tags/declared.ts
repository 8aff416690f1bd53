import type { TagIdentity } from '../../model/tags.ts';
import { decodeScript, VENDORS } from './vendors.ts';

/** A page's script elements, those that a consent tool holds back included. */
export interface PageScripts {
  urls: string[];
  inline: string[];
}

/** Only comments that start a line: elsewhere `//` and `/*` are as likely part of a URL or a pattern. */
function withoutComments(script: string): string {
  let isInBlock = false;
  const code = script.split('\n').map((line) => {
    const start = line.trimStart();
    isInBlock ||= start.startsWith('/*');
    if (!isInBlock) return start.startsWith('//') ? '' : line;
    const end = line.indexOf('*/');
    isInBlock = end < 0;
    return isInBlock ? '' : line.slice(end + 2);
  });
  return code.join('\n');
}

/** The tags that a page installs. An id counts only inside its vendor's own call, never in prose. */
export function declaredTags({ urls, inline }: PageScripts): TagIdentity[] {
  const loaded = urls.flatMap((text) => {
    const url = URL.parse(text);
    const script = url && decodeScript(url);
    return script ? { vendor: script.vendor, tagId: script.tagId } : [];
  });
  const code = inline.map(withoutComments).join('\n');
  const configured = VENDORS.flatMap(({ key, snippet }) =>
    snippet ? Array.from(code.matchAll(snippet), ([, tagId = null]) => ({ vendor: key, tagId })) : [],
  );
  return [...loaded, ...configured];
}
