import { type Handler, Parser } from 'htmlparser2';

const MAX_DEPTH = 200;

type XmlHandler = Pick<Handler, 'onopentag' | 'onclosetag' | 'ontext'>;

/** The parser's work per tag grows with depth, so this one stops nesting at a limit. */
class ShallowParser extends Parser {
  readonly #nesting: { depth: number };
  #openingAt = 0;

  constructor(handler: XmlHandler) {
    const nesting = { depth: 0 };
    const onopentagname = (): void => void nesting.depth++;
    const onclosetag = (name: string, isImplied: boolean): void => {
      nesting.depth--;
      handler.onclosetag(name, isImplied);
    };
    super({ ...handler, onopentagname, onclosetag }, { xmlMode: true });
    this.#nesting = nesting;
  }

  override onopentagname(start: number, end: number): void {
    this.#openingAt = this.#nesting.depth;
    super.onopentagname(start, end);
  }

  override onclosetag(start: number, end: number): void {
    this.#openingAt = 0;
    super.onclosetag(start, end);
  }

  protected override isVoidElement(): boolean {
    return this.#openingAt >= MAX_DEPTH;
  }
}

/** One pass over XML, in linear time however it nests. */
export function walkXml(xml: string, handler: XmlHandler): void {
  new ShallowParser(handler).end(xml);
}
