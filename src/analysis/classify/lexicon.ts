import type { Topic, Vocabulary } from './topics.ts';
import { de } from './vocabulary/de.ts';
import { en } from './vocabulary/en.ts';
import { es } from './vocabulary/es.ts';
import { fr } from './vocabulary/fr.ts';
import { it } from './vocabulary/it.ts';
import { nl } from './vocabulary/nl.ts';
import { pt } from './vocabulary/pt.ts';

export interface Term {
  topic: Topic;
  /** As the vocabulary spells it. */
  text: string;
  isStrong: boolean;
  words: string[];
}

interface Grammar {
  vocabulary: Vocabulary;
  /** Endings of inflected forms, with what the dictionary's form has instead after a colon. */
  endings: string;
  hasCompounds?: true;
}

const GRAMMARS: Record<string, Grammar> = {
  en: { vocabulary: en, endings: 's es ies:y' },
  de: { vocabulary: de, endings: 'e en er es em n s ern in innen', hasCompounds: true },
  fr: { vocabulary: fr, endings: 's x e es aux:al ere:er ienne:ien euse:eur trice:teur' },
  es: { vocabulary: es, endings: 's es a:o as:o ora:or ces:z' },
  it: { vocabulary: it, endings: 'i:o i:e i:io i:a e:a he:a hi:o' },
  nl: { vocabulary: nl, endings: 's en e n', hasCompounds: true },
  pt: { vocabulary: pt, endings: 's es oes:ao ais:al eis:el ns:m a:o as:o' },
};

export const LANGUAGES = Object.keys(GRAMMARS);

// Shorter parts turn up inside unrelated words.
const MIN_PART = 5;
const MAX_WORD = 40;

export function wordsOf(text: string): string[] {
  const folded = text.toLowerCase().normalize('NFD').replace(/\p{M}/gu, '');
  return (
    folded
      .replaceAll('ß', 'ss')
      .replaceAll('œ', 'oe')
      .match(/[\p{L}\d]+/gu) ?? []
  );
}

/** Finds one language's terms in text. */
export class Lexicon {
  /** By first word. */
  readonly #whole = new Map<string, Term[]>();
  readonly #starts = new Map<string, Term[]>();
  readonly #ends = new Map<string, Term[]>();
  readonly #endings: string[][];

  constructor({ vocabulary, endings, hasCompounds }: Grammar) {
    this.#endings = endings.split(' ').map((ending) => ending.split(':'));
    for (const [topic, lists] of Object.entries(vocabulary) as [Topic, string][]) {
      for (const [rank, list] of lists.split('|').entries()) {
        for (const entry of list.match(/\S+/g) ?? []) {
          const term = { topic, text: entry, isStrong: rank === 0, words: wordsOf(entry) };
          const [first = ''] = term.words;
          const isPart = hasCompounds && term.words.length === 1 && first.length >= MIN_PART;
          const indexes = [this.#whole];
          if (isPart || entry.endsWith('*')) indexes.push(this.#starts);
          if (isPart) indexes.push(this.#ends);
          for (const index of indexes) index.set(first, [...(index.get(first) ?? []), term]);
        }
      }
    }
  }

  /** Each term with the place of its first word. The longest reading wins: a "food bank" is no bank. */
  *termsIn(words: string[]): Generator<[Term, number]> {
    const known = new Map<string, string[]>();
    const forms = words.map(
      (word) => known.get(word) ?? known.set(word, this.#formsOf(word)).get(word) ?? [],
    );
    for (let at = 0; at < words.length;) {
      const own = forms[at] ?? [];
      const whole = own
        .flatMap((form) => this.#whole.get(form) ?? [])
        .filter((term) => term.words.every((word, offset) => forms[at + offset]?.includes(word)));
      const length = Math.max(1, ...whole.map((term) => term.words.length));
      const found =
        whole.length > 0 ? whole.filter((term) => term.words.length === length) : this.#partsOf(own);
      for (const term of new Set(found)) yield [term, at];
      at += length;
    }
  }

  #formsOf(word: string): string[] {
    if (word.length > MAX_WORD) return [];
    const bases = this.#endings
      .filter(([ending = '']) => word.length - ending.length >= 3 && word.endsWith(ending))
      .map(([ending = '', instead = '']) => word.slice(0, -ending.length) + instead);
    return [word, ...bases];
  }

  /** The longest term that starts the word, and the longest that ends it. */
  #partsOf(forms: string[]): Term[] {
    const [word = ''] = forms;
    let start: Term[] | undefined;
    let end: Term[] | undefined;
    for (let length = word.length - 1; length >= 3 && !start; length--)
      start = this.#starts.get(word.slice(0, length));
    for (let from = 3; this.#ends.size > 0 && from <= word.length - MIN_PART && !end; from++)
      for (const form of forms) end ??= this.#ends.get(form.slice(from));
    return [...(start ?? []), ...(end ?? [])];
  }
}

const lexicons = new Map<Grammar, Lexicon>();

/** Null for a language without a vocabulary. */
export function lexiconOf(language: string): Lexicon | null {
  const grammar = GRAMMARS[language];
  if (!grammar) return null;
  if (!lexicons.has(grammar)) lexicons.set(grammar, new Lexicon(grammar));
  return lexicons.get(grammar) ?? null;
}
