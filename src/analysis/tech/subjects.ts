import { walkHtml } from '../markup/walk-html.ts';
import type { NamedField, TextField } from './rules.ts';
import type { Element } from './selectors.ts';

export type NamedValues = [name: string, value: string][];

/** What was seen of a site besides its markup. */
export interface Observed {
  url: string;
  texts?: Partial<Record<TextField, string[]>>;
  named: Partial<Record<NamedField, NamedValues>>;
}

/** All that rules are matched against. */
export interface Subjects {
  texts: Record<TextField, string[]>;
  named: Partial<Record<NamedField, NamedValues>>;
  elements: Element[];
}

export const MAX_HTML_LENGTH = 3_000_000;
const MAX_ELEMENTS = 50_000;
const MAX_OF_A_KIND = 500;
const MAX_VALUE_LENGTH = 2000;

/** Its text is a stretch of the page's, cut out only when a rule asks. */
class PageElement implements Element {
  readonly name: string;
  readonly attributes: Record<string, string>;
  readonly parent: PageElement | null;
  readonly previous: PageElement | null;
  lastChild: PageElement | null = null;
  end = Infinity;
  readonly #source: { text: string };
  readonly #start: number;

  constructor(
    name: string,
    attributes: Record<string, string>,
    parent: PageElement | null,
    source: { text: string },
  ) {
    this.name = name;
    this.attributes = attributes;
    this.parent = parent;
    this.previous = parent?.lastChild ?? null;
    if (parent) parent.lastChild = this;
    this.#source = source;
    this.#start = source.text.length;
  }

  get text(): string {
    return this.#source.text.slice(this.#start, Math.min(this.end, this.#start + MAX_VALUE_LENGTH));
  }
}

function distinct(texts: string[]): string[] {
  return [...new Set(texts)].slice(0, MAX_OF_A_KIND);
}

/** Rules are written for whole URLs. A data URL is a script's text, which would trip them by chance. */
function scriptUrls(sources: string[], base: string): string[] {
  return distinct(sources).flatMap((source) => {
    const url = URL.parse(source.slice(0, MAX_VALUE_LENGTH), base);
    return url && /^https?:$/.test(url.protocol) ? url.href : [];
  });
}

/** Reads a page in one pass. */
export function subjectsOf(markup: string, { url, texts = {}, named }: Observed): Subjects {
  const html = markup.slice(0, MAX_HTML_LENGTH);
  const [visible, scripts, css] = [{ text: '' }, { text: '' }, { text: '' }];
  const elements: Element[] = [];
  const sources: string[] = [];
  const meta: NamedValues = [];
  let open: PageElement | null = null;
  let sink = visible;
  walkHtml(html, {
    onopentag(name, attributes) {
      sink = name === 'script' ? scripts : name === 'style' ? css : visible;
      open = new PageElement(name, attributes, open, sink);
      if (elements.length < MAX_ELEMENTS) elements.push(open);
      if (name === 'script' && attributes.src) sources.push(attributes.src);
      const key = name === 'meta' && (attributes.name ?? attributes.property ?? attributes['http-equiv']);
      if (key && meta.length < MAX_OF_A_KIND)
        meta.push([key.toLowerCase(), (attributes.content ?? '').slice(0, MAX_VALUE_LENGTH)]);
    },
    ontext(text) {
      sink.text += text;
    },
    onclosetag() {
      if (open === null) return;
      open.end = sink.text.length;
      // Keeps the words of neighbouring elements apart.
      sink.text += sink === visible ? ' ' : '\n';
      sink = visible;
      // Past the cap, siblings are let go rather than chained.
      if (elements.length >= MAX_ELEMENTS && open.parent) open.parent.lastChild = null;
      open = open.parent;
    },
  });
  const withSeen = (field: TextField, own: string): string[] =>
    [own, ...(texts[field] ?? [])].filter(Boolean);
  return {
    texts: {
      url: [url],
      html: withSeen('html', html),
      text: withSeen('text', visible.text),
      css: withSeen('css', css.text),
      scripts: withSeen('scripts', scripts.text),
      scriptSrc: scriptUrls([...sources, ...(texts.scriptSrc ?? [])], url),
      xhr: distinct(texts.xhr ?? []),
      certIssuer: texts.certIssuer ?? [],
    },
    named: { ...named, meta },
    elements,
  };
}
