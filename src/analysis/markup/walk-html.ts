// Reading HTML is the largest cost of a scan. This gives htmlparser2's events at about half its cost, since it has
// the whole page at hand and can leap to the end of each text and value. The tests hold the two to the same result.
import { decodeHTML, decodeHTMLAttribute } from 'entities/decode';
import { type MarkupHandler, OpenElements } from './open-elements.ts';

const SLASH = 0x2f;
const EQUALS = 0x3d;
const TAG_END = 0x3e;
const DOUBLE_QUOTE = 0x22;
const SINGLE_QUOTE = 0x27;
const COMMENT_END = /--!?>/g;

function isSpace(code: number): boolean {
  return code <= 0x20 && (code === 0x20 || code === 0x0a || code === 0x09 || code === 0x0d || code === 0x0c);
}

function isLetter(code: number): boolean {
  return (code | 0x20) >= 0x61 && (code | 0x20) <= 0x7a;
}

function endsName(code: number): boolean {
  return code === TAG_END || code === SLASH || isSpace(code);
}

/** Each method that reads something takes where it starts, and gives where reading goes on. */
class HtmlWalk {
  readonly #html: string;
  readonly #handler: MarkupHandler;
  readonly #elements: OpenElements;
  /** The next `&`, so that the many texts and values without one need not be searched. */
  #ampersandAt = -1;

  constructor(html: string, handler: MarkupHandler) {
    this.#html = html;
    this.#handler = handler;
    this.#elements = new OpenElements(handler);
  }

  run(isDone: (() => boolean) | undefined): void {
    for (let at = 0; at < this.#html.length;) {
      if (isDone?.()) return;
      const tagAt = this.#nextTag(at);
      this.#text(at, tagAt, true);
      at = tagAt < this.#html.length ? this.#tag(tagAt + 1) : tagAt;
    }
    this.#elements.endFrom(0);
  }

  /** A `<` that can start nothing is text. */
  #nextTag(from: number): number {
    const html = this.#html;
    let at = this.#find('<', from);
    for (; at < html.length - 1; at = this.#find('<', at + 1))
      if (isLetter(html.charCodeAt(at + 1)) || '/!?'.includes(html.charAt(at + 1))) return at;
    return html.length;
  }

  #tag(at: number): number {
    const html = this.#html;
    const first = html.charCodeAt(at);
    if (isLetter(first)) return this.#startTag(at);
    if (first === SLASH && at + 1 < html.length && isLetter(html.charCodeAt(at + 1))) {
      const nameEnd = this.#nameEnd(at + 1);
      if (nameEnd < html.length) this.#elements.end(html.slice(at + 1, nameEnd));
      return this.#find('>', nameEnd) + 1;
    }
    if (html.startsWith('!--', at)) return this.#comment(at + 3);
    if (!html.startsWith('![CDATA[', at)) return this.#find('>', at) + 1;
    const end = this.#find(']]>', at + 8);
    if (this.#elements.isInForeign && end < html.length) this.#text(at + 8, end, false);
    return end + 3;
  }

  #comment(at: number): number {
    const html = this.#html;
    if (html.startsWith('>', at) || html.startsWith('->', at)) return html.indexOf('>', at) + 1;
    COMMENT_END.lastIndex = at;
    return COMMENT_END.test(html) ? COMMENT_END.lastIndex : html.length;
  }

  /** A tag that the page ends in the middle of is dropped. */
  #startTag(start: number): number {
    const html = this.#html;
    const nameEnd = this.#nameEnd(start);
    const attributes: Record<string, string> = {};
    let isSelfClosed = false;
    for (let at = nameEnd; at < html.length;) {
      const code = html.charCodeAt(at);
      if (code === TAG_END) {
        const text = this.#elements.start(html.slice(start, nameEnd), attributes, isSelfClosed);
        if (text === null) return at + 1;
        text.end.lastIndex = at + 1;
        const end = text.end.exec(html)?.index ?? html.length;
        this.#text(at + 1, end, text.hasReferences);
        return end;
      }
      if (!isSpace(code)) isSelfClosed = code === SLASH;
      at = endsName(code) ? at + 1 : this.#attribute(at, attributes);
    }
    return html.length;
  }

  /** Of two with the same name, the first counts. */
  #attribute(nameStart: number, attributes: Record<string, string>): number {
    const html = this.#html;
    let at = nameStart + 1;
    let isLowerCase = html.charCodeAt(nameStart) >= 0x61 && html.charCodeAt(nameStart) < 0x80;
    for (; at < html.length; at++) {
      const code = html.charCodeAt(at);
      if (code >= 0x61 && code < 0x80) continue;
      if (code === EQUALS || endsName(code)) break;
      if (code > 0x40) isLowerCase = false;
    }
    const name = isLowerCase ? html.slice(nameStart, at) : html.slice(nameStart, at).toLowerCase();

    let value = '';
    at = this.#pastSpaces(at);
    if (at < html.length && html.charCodeAt(at) === EQUALS) {
      at = this.#pastSpaces(at + 1);
      const first = at < html.length ? html.charCodeAt(at) : 0;
      const isQuoted = first === DOUBLE_QUOTE || first === SINGLE_QUOTE;
      const start = isQuoted ? at + 1 : at;
      const end = isQuoted
        ? this.#find(first === DOUBLE_QUOTE ? '"' : "'", start)
        : this.#bareValueEnd(start);
      value = html.slice(start, end);
      if (this.#hasAmpersand(start, end)) value = decodeHTMLAttribute(value);
      at = isQuoted ? end + 1 : end;
    }
    if (!Object.hasOwn(attributes, name)) attributes[name] = value;
    return at;
  }

  #text(start: number, end: number, hasReferences: boolean): void {
    if (start === end) return;
    const text = this.#html.slice(start, end);
    this.#handler.ontext?.(hasReferences && this.#hasAmpersand(start, end) ? decodeHTML(text) : text);
  }

  #hasAmpersand(start: number, end: number): boolean {
    if (this.#ampersandAt < start) this.#ampersandAt = this.#find('&', start);
    return this.#ampersandAt < end;
  }

  /** The page's length when it is not there. */
  #find(text: string, from: number): number {
    const at = this.#html.indexOf(text, from);
    return at < 0 ? this.#html.length : at;
  }

  #nameEnd(at: number): number {
    const html = this.#html;
    while (at < html.length && !endsName(html.charCodeAt(at))) at++;
    return at;
  }

  #bareValueEnd(at: number): number {
    const html = this.#html;
    while (at < html.length && html.charCodeAt(at) !== TAG_END && !isSpace(html.charCodeAt(at))) at++;
    return at;
  }

  #pastSpaces(at: number): number {
    const html = this.#html;
    while (at < html.length && isSpace(html.charCodeAt(at))) at++;
    return at;
  }
}

/** One pass over HTML, in linear time however it nests. Once `isDone` holds, it stops and closes nothing more. */
export function walkHtml(html: string, handler: MarkupHandler, isDone?: () => boolean): void {
  new HtmlWalk(html, handler).run(isDone);
}
