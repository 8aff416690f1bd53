/** What HTML's parsing rules say of one element. */
export interface ElementKind {
  name: string;
  isVoid: boolean;
  /** For an element that holds only text: what ends it, and whether the text has character references. */
  text: { end: RegExp; hasReferences: boolean } | null;
  /** Its start tag ends these, for as long as one is the innermost open element. */
  ends: readonly string[];
  /** Whether its content is SVG or MathML; null when that is as around it. */
  holdsForeign: boolean | null;
}

const words = (text: string): string[] => text.split(/\s+/);

const VOID = words(
  'area base basefont br col command embed frame hr img input isindex keygen link meta param source track wbr',
);
const PLAIN_TEXT = words('iframe noembed noframes plaintext script style xmp');
const TEXT_WITH_REFERENCES = words('textarea title');
const FOREIGN = words('math svg');
const HTML_WITHIN_FOREIGN = words('annotation-xml desc foreignobject mi mn mo ms mtext title');

/** Start tags, and the elements whose end tag may be left out before them. */
const IMPLIED_ENDS = [
  [
    `address article aside blockquote details div dl fieldset figcaption figure footer form header hr main nav ol p pre
    section table ul`,
    'p',
  ],
  ['h1 h2 h3 h4 h5 h6', 'h1 h2 h3 h4 h5 h6 p'],
  ['a', 'a'],
  ['li', 'li'],
  ['dd dt', 'dd dt'],
  ['rp rt', 'rp rt'],
  ['body', 'head link script'],
  ['tbody tfoot', 'tbody thead'],
  ['tr', 'td th tr'],
  ['td', 'td th thead'],
  ['th', 'th'],
  ['option', 'option'],
  ['optgroup', 'optgroup option'],
  ['button datalist input output select textarea', 'button datalist input optgroup option select textarea'],
] as const;

/** They have no rules of their own, and are listed to spare most tags a new kind. */
const COMMON = words(
  'b code em g head html i label noscript path picture small span strong template thead time use',
);

const ENDS = new Map(
  IMPLIED_ENDS.flatMap(([starts, ended]) => words(starts).map((name) => [name, words(ended)])),
);

function textOf(name: string): ElementKind['text'] {
  const hasReferences = TEXT_WITH_REFERENCES.includes(name);
  if (!hasReferences && !PLAIN_TEXT.includes(name)) return null;
  // Nothing ends `plaintext`.
  const end = name === 'plaintext' ? /(?!)/y : new RegExp(`</${name}[ \\t\\n\\f\\r/>]`, 'gi');
  return { end, hasReferences };
}

const KINDS = new Map<string, ElementKind>(
  [VOID, PLAIN_TEXT, TEXT_WITH_REFERENCES, FOREIGN, HTML_WITHIN_FOREIGN, [...ENDS.keys()], COMMON]
    .flat()
    .map((name) => [
      name,
      {
        name,
        isVoid: VOID.includes(name),
        text: textOf(name),
        ends: ENDS.get(name) ?? [],
        holdsForeign: FOREIGN.includes(name) ? true : HTML_WITHIN_FOREIGN.includes(name) ? false : null,
      },
    ]),
);

/** By a tag's name in any letter case. The kind's own is in lower case. */
export function kindOf(written: string): ElementKind {
  const known = KINDS.get(written);
  if (known) return known;
  const name = written.toLowerCase();
  return KINDS.get(name) ?? { name, isVoid: false, text: null, ends: [], holdsForeign: null };
}
