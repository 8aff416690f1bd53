import { type Lexicon, type Term, wordsOf } from './lexicon.ts';
import type { Topic } from './topics.ts';

export interface Clue {
  topic: Topic;
  points: number;
  source: 'term' | 'schema' | 'technology' | 'suffix' | 'markup' | 'embedding';
  text: string;
  isStrong?: boolean;
}

/** Text, with how much a term in it counts. */
export type Passage = [text: string, weight: number];

const STRONG = 3;
const MIN_GAP = 1.5;
/** "Software for dentists" is software: what follows these words is often the customer. */
const FOR = new Set(['for', 'fur', 'pour', 'para', 'per', 'voor']);
/** "Our lawyers" and "we are a bakery" say what the owner is. */
const OWN =
  /(?:^| )(?:our|unsere?[mnrs]?|nos|notre|nuestr[oa]s?|nostr[aeio]|onze|noss[oa]s?|(?:we are|we re|wir sind|nous sommes|somos|siamo|wij zijn)(?: \w+)?)$/;
const OWN_WEIGHT = 2;

/** A term counts by its most prominent place, and only a little for being repeated. */
export function termClues(lexicon: Lexicon, passages: Passage[]): Clue[] {
  const seen = new Map<Term, { weight: number; count: number }>();
  for (const [text, prominence] of passages) {
    const words = wordsOf(text);
    for (const [term, at] of lexicon.termsIn(words)) {
      const before = words.slice(Math.max(0, at - 3), at);
      const isOwn = term.isStrong && OWN.test(before.join(' '));
      const isCustomer = !isOwn && before.some((word) => FOR.has(word));
      const { weight, count } = seen.get(term) ?? { weight: 0, count: 0 };
      seen.set(term, {
        weight: Math.max(weight, prominence * (isCustomer ? 0.4 : 1), isOwn ? OWN_WEIGHT : 0),
        count: count + (isCustomer ? 0 : 1),
      });
    }
  }
  return [...seen].map(([{ topic, text, isStrong }, { weight, count }]) => ({
    topic,
    points: (isStrong ? STRONG : 1) * (weight + 0.25 * Math.log2(Math.min(count, 8) || 1)),
    source: 'term',
    text,
    isStrong,
  }));
}

export function pointsFor(clues: Clue[], topic: Topic): number {
  return clues.reduce((sum, clue) => sum + (clue.topic === topic ? clue.points : 0), 0);
}

/** The best, if it has enough points and is far enough ahead. */
export function winnerOf<T>(scores: [T, number][], minPoints: number, minLead: number): T | null {
  const [first, second] = scores.toSorted((a, b) => b[1] - a[1]);
  const rival = second?.[1] ?? 0;
  return first && first[1] >= Math.max(minPoints, minLead * rival, rival + MIN_GAP) ? first[0] : null;
}
