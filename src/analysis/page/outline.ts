import { walkHtml } from '../markup/walk-html.ts';

export type Attributes = Record<string, string | undefined>;

export interface Anchor {
  href: string;
  /** Its text, or else what names it for a screen reader. */
  label: string;
}

/** All that the other analyses need of a page, from one pass over its markup. */
export interface PageOutline {
  title: string | null;
  language: string | null;
  base: string | null;
  /** What a visitor would read. A newline parts blocks, and a tab parts inline elements that touch. */
  text: string;
  headings: string[];
  anchors: Anchor[];
  metas: Attributes[];
  links: Attributes[];
  /** Forms and their controls. */
  controls: Attributes[];
  /** The `src` of whatever the page embeds. */
  resources: { tag: string; src: string }[];
  inlineScripts: string[];
  jsonLd: string[];
  itemTypes: string[];
  /** Microdata properties, in document order. */
  itemProps: { name: string; value: string }[];
  addressBlocks: string[];
  cloudflareEmails: string[];
  /** Every distinct `class` and `id`, parted by spaces. */
  hooks: string;
  counts: { h1: number; h2: number; h3: number; meta: number; landmarks: number };
}

const MAX_ITEMS = 20_000;
const MAX_CAPTURE_LENGTH = 1000;
const MAX_OPEN_CAPTURES = 8;
const INLINE_EDGE = '\u001f';

const set = (names: string): Set<string> => new Set(names.split(' '));
const UNSEEN = set('script style template title svg math iframe noembed noframes textarea select datalist');
const INLINE = set(
  'a abbr b bdi bdo cite code data em font i img label mark s small span strong sub sup time u',
);
const EMBEDS = set('script img iframe video audio source embed track');
const CONTROLS = set('form input button');
const SECTIONING = set('article aside main nav section');
const LANDMARK_ROLES = set('banner complementary contentinfo form main navigation region search');
const CONTACT_PROPS = set(
  'email telephone sameAs streetAddress postalCode addressLocality addressRegion addressCountry',
);

function add<T>(list: T[], item: T): void {
  if (list.length < MAX_ITEMS) list.push(item);
}

/** Inline elements part words, unless they only dress up the `@` or a dot of an email address. */
function finishText(raw: string): string {
  // Most labels and headings are a few plain words.
  if (raw.length < MAX_CAPTURE_LENGTH && !/[^ -~]| {2}/.test(raw)) return raw.trim();
  /* eslint-disable no-control-regex -- INLINE_EDGE is a control character */
  return raw
    .replace(/[\u00ad\u200b]/g, '')
    .replace(/[\s\u001f]{2,}|[^\S \n]/g, (gap) =>
      gap.includes('\n') ? '\n' : /\s/.test(gap) ? ' ' : INLINE_EDGE,
    )
    .replace(/\u001f@\u001f?|@\u001f|\u001f\.\u001f(?=[a-z])/g, (mark) => (mark.includes('@') ? '@' : '.'))
    .replaceAll(INLINE_EDGE, '\t')
    .trim();
  /* eslint-enable no-control-regex */
}

/** Collects an element's text until it closes. */
interface Capture {
  depth: number;
  text: string;
  done(text: string): void;
}

class Outliner {
  // prettier-ignore
  readonly #page: PageOutline = {
    title: null, language: null, base: null, text: '', hooks: '',
    headings: [], anchors: [], metas: [], links: [], controls: [], resources: [], inlineScripts: [],
    jsonLd: [], itemTypes: [], itemProps: [], addressBlocks: [], cloudflareEmails: [],
    counts: { h1: 0, h2: 0, h3: 0, meta: 0, landmarks: 0 },
  };
  readonly #hooks = new Set<string>();
  readonly #captures: Capture[] = [];
  /** The outermost element whose content no visitor reads. */
  #unseen: Capture | null = null;
  #depth = 0;
  #sections = 0;
  /** Gaps at the start of a line say nothing, and leaving them out spares most of the tidying. */
  #isAtLineStart = true;

  open(name: string, attributes: Attributes): void {
    this.#depth++;
    if (this.#unseen) return;
    // A hidden span is the usual decoy inside an email address. Hidden blocks are tabs and menus.
    const isDecoy = name === 'span' && /display: ?none/.test(attributes.style ?? '');
    if (!isDecoy) this.#edge(name);
    this.#noteAttributes(name, attributes);
    this.#noteElement(name, attributes);
    if (this.#isLandmark(name, attributes)) this.#page.counts.landmarks++;
    if (SECTIONING.has(name)) this.#sections++;
    if (isDecoy || UNSEEN.has(name))
      this.#unseen = {
        depth: this.#depth,
        text: '',
        done: (text) => this.#noteUnseen(name, attributes, text),
      };
  }

  close(name: string): void {
    const depth = this.#depth--;
    if (this.#unseen) {
      if (depth > this.#unseen.depth) return;
      this.#unseen.done(this.#unseen.text);
      this.#unseen = null;
    } else this.#edge(name);
    if (SECTIONING.has(name)) this.#sections--;
    for (let last; (last = this.#captures.at(-1)) && last.depth >= depth; this.#captures.pop())
      last.done(finishText(last.text));
  }

  text(text: string): void {
    if (this.#unseen) this.#unseen.text += text;
    // A line break in the source is only a space on the screen.
    else if (!this.#isAtLineStart || text.trim() !== '')
      this.#append(text.includes('\n') ? text.replaceAll('\n', ' ') : text);
  }

  finish(): PageOutline {
    return { ...this.#page, text: finishText(this.#page.text), hooks: [...this.#hooks].join(' ') };
  }

  #edge(name: string): void {
    if (name !== 'wbr' && !this.#isAtLineStart) this.#append(INLINE.has(name) ? INLINE_EDGE : '\n');
  }

  #append(text: string): void {
    this.#isAtLineStart = text === '\n';
    this.#page.text += text;
    for (const capture of this.#captures)
      if (capture.text.length < MAX_CAPTURE_LENGTH) capture.text += text.slice(0, MAX_CAPTURE_LENGTH);
  }

  #capture(done: (text: string) => void): void {
    if (this.#captures.length < MAX_OPEN_CAPTURES)
      this.#captures.push({ depth: this.#depth, text: '', done });
  }

  #noteAttributes(tag: string, attributes: Attributes): void {
    const page = this.#page;
    const { id, itemtype, itemprop, content, href, src } = attributes;
    if (this.#hooks.size < MAX_ITEMS) this.#hooks.add(id ?? '').add(attributes.class ?? '');
    if (attributes['data-cfemail']) add(page.cloudflareEmails, attributes['data-cfemail']);
    if (src && EMBEDS.has(tag)) add(page.resources, { tag, src });
    if (CONTROLS.has(tag)) add(page.controls, attributes);
    if (itemtype) add(page.itemTypes, itemtype);
    if (itemprop && CONTACT_PROPS.has(itemprop))
      this.#capture((text) => add(page.itemProps, { name: itemprop, value: content ?? href ?? text }));
  }

  #noteElement(name: string, attributes: Attributes): void {
    const page = this.#page;
    const { href } = attributes;
    switch (name) {
      case 'html':
        page.language ??= attributes.lang ?? attributes['xml:lang'] ?? null;
        break;
      case 'base':
        page.base ??= href ?? null;
        break;
      case 'meta':
        page.counts.meta++;
        add(page.metas, attributes);
        break;
      case 'link':
        add(page.links, attributes);
        break;
      case 'a':
      case 'area': {
        if (href === undefined) break;
        const anchor = { href: href.trim(), label: attributes['aria-label'] ?? attributes.title ?? '' };
        add(page.anchors, anchor);
        this.#capture((text) => (anchor.label = text || anchor.label));
        break;
      }
      case 'address':
        this.#capture((text) => add(page.addressBlocks, text));
        break;
      case 'h1':
      case 'h2':
      case 'h3':
        page.counts[name]++;
        this.#capture((text) => add(page.headings, text));
    }
  }

  #noteUnseen(name: string, { type }: Attributes, text: string): void {
    if (name === 'title') this.#page.title ??= text;
    if (name === 'script' && text)
      add(/ld\+json/i.test(type ?? '') ? this.#page.jsonLd : this.#page.inlineScripts, text);
  }

  /** By an explicit role, or by the one that HTML gives the element. */
  #isLandmark(name: string, attributes: Attributes): boolean {
    if (attributes.role) return LANDMARK_ROLES.has(attributes.role.trim().toLowerCase());
    if (name === 'header' || name === 'footer') return this.#sections === 0;
    if (name === 'section' || name === 'form')
      return Boolean(attributes['aria-label'] ?? attributes['aria-labelledby']);
    return name === 'main' || name === 'nav' || name === 'aside' || name === 'search';
  }
}

export function outlinePage(html: string): PageOutline {
  const outliner = new Outliner();
  walkHtml(html, {
    onopentag: (name, attributes) => outliner.open(name, attributes),
    onclosetag: (name) => outliner.close(name),
    ontext: (text) => outliner.text(text),
  });
  return outliner.finish();
}

/** The contents of the meta tags with this lower-case `name`, `property` or `http-equiv`. */
export function metaValues({ metas }: PageOutline, key: string): string[] {
  return metas.flatMap((meta) => {
    const names = [meta.name, meta.property, meta['http-equiv']];
    return meta.content?.trim() && names.some((name) => name?.toLowerCase() === key) ? [meta.content] : [];
  });
}

export function linksOf({ links }: PageOutline, relation: string): Attributes[] {
  return links.filter(({ rel }) => rel?.toLowerCase().split(/\s+/).includes(relation));
}
