/** A text can match only if it holds, from each clause, at least one literal. Literals are lower-case ASCII. */
export type Clauses = string[][];

const MIN_LENGTH = 3;
const MAX_LENGTH = 24;
const MAX_CLAUSES = 4;

const QUANTIFIER = /(?:[?*+]|\{(\d+)(?:,\d*)?\})\??/y;
const GROUP_START = /\((?:\?(?:<?[=!]|<[^>]+>|[a-z-]*:))?/y;
const LOOKAROUND = /^\(\?<?[=!]/;
// Taking too much for an escape only loses a literal, whereas taking too little would invent one.
const OPAQUE =
  /\[(?:\\[^]|[^\]\\])*\]|\\(?:[xu][\da-fA-F]*|c[a-zA-Z]|k<[^>|()]*>|\d+|[a-zA-Z])|[.^$]|\\?[^\0-\x7f]/y;
const CHARACTER = /\\?[^]/y;

/** On nearly every page, so it rules out little. */
const EVERYDAY =
  /<\/?(?:script|link|div|meta|style)>?|(?:href|src|class|rel)=|stylesheet|https?:\/\/|wp-content\/(?:plugins|themes)\//g;

function strength(clause: string[]): number {
  return Math.min(...clause.map((literal) => literal.replace(EVERYDAY, '_').length));
}

function strongestFirst(clauses: Clauses): Clauses {
  return clauses.sort((a, b) => strength(b) - strength(a));
}

/** What any match of a valid regular expression, without the `u` flag, must contain. No clause means "anything". */
export function requiredLiterals(source: string): Clauses {
  let at = 0;
  const take = (syntax: RegExp): RegExpExecArray | null => {
    syntax.lastIndex = at;
    const match = syntax.exec(source);
    if (match) at = syntax.lastIndex;
    return match;
  };

  const sequence = (): Clauses => {
    const clauses: Clauses = [];
    let run = '';
    const endRun = (): void => {
      if (run.length >= MIN_LENGTH) clauses.push([run.slice(-MAX_LENGTH).toLowerCase()]);
      run = '';
    };
    while (at < source.length && source[at] !== '|' && source[at] !== ')') {
      const opening = take(GROUP_START)?.[0];
      const inner = opening ? alternatives() : [];
      if (opening) at++;
      const character = opening || take(OPAQUE) ? undefined : take(CHARACTER)?.[0].at(-1);
      const quantifier = take(QUANTIFIER);
      const isRequired = !quantifier || quantifier[0].startsWith('+') || Number(quantifier[1]) > 0;
      if (character && isRequired) run += character;
      if (!character || quantifier) endRun();
      if (opening && isRequired && !LOOKAROUND.test(opening)) clauses.push(...inner);
    }
    endRun();
    return strongestFirst(clauses);
  };

  const alternatives = (): Clauses => {
    const first = sequence();
    const branches = [first];
    while (source[at] === '|') {
      at++;
      branches.push(sequence());
    }
    if (branches.length === 1) return first;
    return branches.some(({ length }) => length === 0) ? [] : [branches.flatMap(([best = []]) => best)];
  };

  return alternatives().slice(0, MAX_CLAUSES);
}

/** The same for text that must appear as it stands. */
export function literalsOfText(text: string): Clauses {
  const runs = text.match(/[ -~]+/g) ?? [];
  return strongestFirst(runs.map((run) => [run.slice(-MAX_LENGTH).toLowerCase()])).slice(0, 1);
}
