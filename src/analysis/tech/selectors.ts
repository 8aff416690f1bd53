export interface Element {
  name: string;
  attributes: Record<string, string>;
  parent: Element | null;
  /** The sibling element before it. */
  previous: Element | null;
  text: string;
}

export interface AttributeTest {
  name: string;
  /** Empty when the attribute need only be there. */
  operator: string;
  value: string;
  ignoresCase: boolean;
}

/** The last step of a selector, linked to the steps before it. */
export interface Selector {
  tag: string | null;
  tests: AttributeTest[];
  not: Selector[];
  before: { combinator: string; selector: Selector } | null;
}

const NAME = String.raw`(?:[\w\u0080-\uffff-]|\\[^\da-f])+`;
const QUOTED = String.raw`'((?:[^'\\]|\\.)*)'|"((?:[^"\\]|\\.)*)"`;
const TAG = new RegExp(String.raw`\*|${NAME}`, 'iy');
const ID_OR_CLASS = new RegExp(`([#.])(${NAME})`, 'iy');
const ATTRIBUTE = new RegExp(
  String.raw`\[\s*(${NAME})\s*(?:([~|^$*]?=)\s*(?:${QUOTED}|([^\s\]]+))\s*([is])?\s*)?\]`,
  'iy',
);

function unescaped(text: string): string {
  return text.replace(/\\(.)/g, '$1');
}

/** Reads a list of CSS selectors. Null if it is malformed, or has `~` or a pseudo-class other than `:not`. */
export function parseSelectors(list: string): Selector[] | null {
  const source = list.trim();
  let at = 0;
  const take = (syntax: RegExp): RegExpExecArray | null => {
    syntax.lastIndex = at;
    const match = syntax.exec(source);
    if (match) at = syntax.lastIndex;
    return match;
  };

  const step = (before: Selector['before']): Selector | null => {
    const start = at;
    const tag = take(TAG)?.[0] ?? '*';
    const selector: Selector = {
      tag: tag === '*' ? null : unescaped(tag).toLowerCase(),
      tests: [],
      not: [],
      before,
    };
    for (;;) {
      let match;
      if ((match = take(ID_OR_CLASS))) {
        const [name, operator] = match[1] === '#' ? ['id', '='] : ['class', '~='];
        selector.tests.push({ name, operator, value: unescaped(match[2] ?? ''), ignoresCase: false });
      } else if ((match = take(ATTRIBUTE))) {
        const [, name = '', operator = '', single, double, bare, flag] = match;
        const ignoresCase = flag?.toLowerCase() === 'i';
        const value = unescaped(single ?? double ?? bare ?? '');
        selector.tests.push({
          name: unescaped(name).toLowerCase(),
          operator,
          value: ignoresCase ? lowerAscii(value) : value,
          ignoresCase,
        });
      } else if (take(/:not\(\s*/y)) {
        const negated = step(null);
        if (negated === null || !take(/\s*\)/y)) return null;
        selector.not.push(negated);
      } else return at > start ? selector : null;
    }
  };

  const selectors: Selector[] = [];
  for (let selector = step(null); selector;) {
    if (at === source.length) return [...selectors, selector];
    const combinator = take(/\s*[,>+]\s*|\s+/y)?.[0].trim();
    if (combinator === undefined) break;
    if (combinator === ',') selectors.push(selector);
    selector = step(combinator === ',' ? null : { combinator, selector });
  }
  return null;
}

function lowerAscii(text: string): string {
  return text.replace(/[A-Z]+/g, (letters) => letters.toLowerCase());
}

export function attributeOf({ attributes }: Element, name: string): string | undefined {
  const value = attributes[name];
  // A rule may ask for "constructor".
  return typeof value === 'string' ? value : undefined;
}

function passes(element: Element, { name, operator, value, ignoresCase }: AttributeTest): boolean {
  const written = attributeOf(element, name);
  if (written === undefined) return false;
  const actual = ignoresCase ? lowerAscii(written) : written;
  if (operator === '') return true;
  if (operator === '=') return actual === value;
  if (operator === '|=') return actual === value || actual.startsWith(`${value}-`);
  if (value === '' || !actual.includes(value)) return false;
  if (operator === '^=') return actual.startsWith(value);
  if (operator === '$=') return actual.endsWith(value);
  return operator === '*=' || actual.split(/\s+/).includes(value);
}

/** Null means that no ancestor can match either, which keeps a chain of descendant steps linear in depth. */
function attempt(element: Element, { tag, tests, not, before }: Selector): boolean | null {
  if (tag !== null && tag !== element.name) return false;
  for (const test of tests) if (!passes(element, test)) return false;
  for (const negated of not) if (attempt(element, negated)) return false;
  if (before === null) return true;
  if (before.combinator === '+') return element.previous ? attempt(element.previous, before.selector) : false;
  for (let ancestor = element.parent; ancestor; ancestor = ancestor.parent) {
    const result = attempt(ancestor, before.selector);
    if (result !== false || before.combinator === '>') return result;
  }
  return null;
}

export function matches(element: Element, selector: Selector): boolean {
  return attempt(element, selector) === true;
}
