export const MAX_URL_LENGTH = 2048;

/** One line of at most `max` characters that any store can hold; null when nothing is left. */
export function tidy(text: string | null | undefined, max: number): string | null {
  const line = (text ?? '').replace(/[\u00ad\u200b\ufeff]/g, '').replace(/[\s\p{Cc}]+/gu, ' ');
  return line.trim().slice(0, max).trimEnd().toWellFormed() || null;
}

/** An http(s) URL of a sane length, without credentials; null for anything else. */
export function webUrl(text: string | null | undefined, base?: string): URL | null {
  if (!text || text.length > MAX_URL_LENGTH) return null;
  const url = URL.parse(text, base);
  if (url === null || (url.protocol !== 'https:' && url.protocol !== 'http:')) return null;
  if (url.username || url.password) url.username = url.password = '';
  return url.href.length > MAX_URL_LENGTH ? null : url;
}

/** Leaves text with a malformed escape as it is. */
export function percentDecoded(text: string): string {
  try {
    return text.includes('%') ? decodeURIComponent(text) : text;
  } catch {
    return text;
  }
}

export function withoutWww(host: string): string {
  return host.replace(/^www\./, '');
}

/** The first `max` distinct values. A generator is run no further than that. */
export function firstDistinct(values: Iterable<string | null | undefined>, max: number): string[] {
  const kept = new Set<string>();
  for (const value of values) if (value && kept.add(value).size >= max) break;
  return [...kept];
}
