import { type ElementKind, kindOf } from './elements.ts';

/** Names are in lower case. Every element that opens also closes, innermost first. */
export interface MarkupHandler {
  onopentag?(name: string, attributes: Record<string, string>): void;
  onclosetag?(name: string): void;
  ontext?(text: string): void;
}

// The work for an end tag grows with depth, so, as browsers do, we stop nesting at a limit.
const MAX_DEPTH = 200;
// These keep their content a little longer, since real pages leave thousands of other tags unclosed.
const MAX_DEPTH_OF_ESSENTIALS = 220;
const ESSENTIALS = new Set(['a', 'address', 'noscript', 'svg', 'template']);

/** Turns tags into nested elements: supplies the end tags that a page leaves out, and drops those that end nothing. */
export class OpenElements {
  readonly #handler: MarkupHandler;
  readonly #names: string[] = [];
  /** For each open element, whether its content is SVG or MathML. */
  readonly #areForeign: boolean[] = [];

  constructor(handler: MarkupHandler) {
    this.#handler = handler;
  }

  get isInForeign(): boolean {
    return this.#areForeign.at(-1) === true;
  }

  /** Tells how to read the element's content, if that is only text. */
  start(written: string, attributes: Record<string, string>, isSelfClosed: boolean): ElementKind['text'] {
    const kind = this.#kindOf(written);
    const { name, ends, holdsForeign } = kind;
    if (name === 'form' && this.#names.includes('form')) return null;
    while (ends.includes(this.#names.at(-1) ?? '')) this.#endInnermost();

    const { isInForeign } = this;
    const text = isInForeign ? null : kind.text;
    this.#names.push(name);
    this.#areForeign.push(holdsForeign ?? isInForeign);
    this.#handler.onopentag?.(name, attributes);
    // In HTML's own elements, a closing slash means nothing.
    const isEmpty = kind.isVoid || (isSelfClosed && (isInForeign || holdsForeign === true));
    if (isEmpty || (text === null && this.#isTooDeep(name))) this.#endInnermost();
    return text;
  }

  end(written: string): void {
    const { name } = this.#kindOf(written);
    const depth = this.#names.lastIndexOf(name);
    if (depth >= 0) this.endFrom(depth);
    else if (name === 'p' || name === 'br') {
      this.#handler.onopentag?.(name, {});
      this.#handler.onclosetag?.(name);
    }
  }

  endFrom(depth: number): void {
    while (this.#names.length > depth) this.#endInnermost();
  }

  #endInnermost(): void {
    const name = this.#names.pop() as string;
    this.#areForeign.pop();
    this.#handler.onclosetag?.(name);
  }

  #kindOf(written: string): ElementKind {
    const kind = kindOf(written);
    return kind.name === 'image' && !this.isInForeign ? kindOf('img') : kind;
  }

  #isTooDeep(name: string): boolean {
    const depth = this.#names.length;
    return depth > MAX_DEPTH && (depth > MAX_DEPTH_OF_ESSENTIALS || !ESSENTIALS.has(name));
  }
}
