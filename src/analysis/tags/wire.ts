import type { ConsentSignals } from '../../model/tags.ts';

/** A request as the browser is about to send it. */
export interface WireRequest {
  url: URL;
  method: string;
  body: string;
}

/** One event. A batched request holds several. */
export interface Hit {
  tagId: string | null;
  event: string | null;
  isPageView: boolean;
  /** The page that the hit says it is about. */
  location: string | null;
  consent: ConsentSignals | null;
  /** Sent without an identifier that is stored in the browser. */
  isCookieless: boolean;
}

export interface Vendor {
  key: string;
  name: string;
  /** Null unless this is its script; else the id that the URL names, if any. */
  loader(url: URL): { tagId: string | null } | null;
  /** Null unless this is its hit. Empty for a side request, which is held back but proves nothing. */
  hits?(request: WireRequest): Hit[] | null;
  /** Finds its ids in an inline script, as the first group. */
  snippet?: RegExp;
  /** It reports only events that the site names, or only some visits, so silence is no fault. */
  maySendNothing?: boolean;
  /** What its script needs to hear from a collector; default nothing. */
  reply?: string;
}

const MAX_TEXT_LENGTH = 100;
const MAX_BATCH = 100;

export function textOf(value: unknown, maxLength = MAX_TEXT_LENGTH): string | null {
  const text = typeof value === 'string' || typeof value === 'number' ? String(value) : '';
  return (
    text
      .replace(/\p{Cc}/gu, '')
      .slice(0, maxLength)
      .toWellFormed() || null
  );
}

export function hit(tagId: unknown, event: unknown, isPageView: boolean, location?: unknown): Hit {
  return {
    tagId: textOf(tagId),
    event: textOf(event),
    isPageView,
    location: textOf(location, 2000),
    consent: null,
    isCookieless: false,
  };
}

export function isOn({ hostname }: URL, ...domains: string[]): boolean {
  return domains.some((domain) => hostname === domain || hostname.endsWith(`.${domain}`));
}

/** A loader known by its host and path, with the id as the pattern's first group. No domains means any host. */
export function scriptAt(pattern: RegExp, ...domains: string[]): Vendor['loader'] {
  return (url) => {
    const match = (domains.length === 0 || isOn(url, ...domains)) && pattern.exec(url.pathname + url.search);
    return match ? { tagId: textOf(match[1]) } : null;
  };
}

export function parseJson(text: string | null): unknown {
  try {
    return JSON.parse(text ?? '');
  } catch {
    return null;
  }
}

export function dig(value: unknown, ...path: string[]): unknown {
  return path.reduce((inner, key) => (inner as Record<string, unknown> | null | undefined)?.[key], value);
}

/** A batch's items, or the value as a batch of one. */
export function batchOf(value: unknown): unknown[] {
  return Array.isArray(value) && value.length > 0 ? value.slice(0, MAX_BATCH) : [value];
}

/** The URL's parameters, with those of a form body laid over them. */
export function parameters({ url }: WireRequest, form: string): URLSearchParams {
  const parts = [...form.slice(0, 65_536).matchAll(/; name="([^"\r\n]{1,50})"\r\n\r\n([^\r\n]*)/g)];
  const own =
    parts.length > 0
      ? parts.map(([, name = '', value = '']) => [name, value] as const)
      : new URLSearchParams(form);
  return new URLSearchParams([...new Map([...url.searchParams, ...own])]);
}

/** Google's batches: shared parameters in the URL, and one event on each line of the body. */
export function lineBatch(request: WireRequest): URLSearchParams[] {
  const lines = request.body.split(/\r?\n/, MAX_BATCH).filter(Boolean);
  return (lines.length > 0 ? lines : ['']).map((line) => parameters(request, line));
}
