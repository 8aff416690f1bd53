import type { Verdict } from '../../model/classification.ts';
import { OWNER_DESCRIPTIONS, SUBJECT_DESCRIPTIONS } from './descriptions.ts';
import type { Digest } from './model-chat.ts';
import type { Clue } from './scores.ts';
import type { Topic } from './topics.ts';
import { verdictOf } from './verdict.ts';

/** Gives a vector of length 1. */
export type Embed = (text: string) => Promise<Float32Array>;
export type Judge = (digest: Digest, ruleClues: Clue[]) => Promise<Verdict>;

const TEXT_LENGTH = 1200;
/** A cosine below this is no likeness, even when it is the best. */
const MIN_LIKENESS = 0.15;
const SUBJECT_SCALE = 35;
const OWNER_SCALE = 30;

/** The nearest topic scores by its lead over the next, so a page that is like them all gets nothing. */
async function scorer(
  embed: Embed,
  descriptions: Partial<Record<Topic, string[]>>,
  scale: number,
): Promise<(page: Float32Array) => Clue[]> {
  const vectors = new Map<Topic, Float32Array[]>();
  for (const [topic, texts] of Object.entries(descriptions) as [Topic, string[]][])
    for (const text of texts) vectors.set(topic, [...(vectors.get(topic) ?? []), await embed(text)]);
  return (page) => {
    const cosine = (vector: Float32Array): number =>
      vector.reduce((sum, value, at) => sum + value * (page[at] ?? 0), 0);
    const [best, next] = [...vectors]
      .map(([topic, own]) => ({ topic, likeness: Math.max(...own.map(cosine)) }))
      .sort((a, b) => b.likeness - a.likeness);
    if (!best) return [];
    const points = scale * (best.likeness - Math.max(MIN_LIKENESS, next?.likeness ?? 0));
    const text = `${best.topic} ${best.likeness.toFixed(2)}`;
    return points > 0 ? [{ topic: best.topic, points, source: 'embedding', text }] : [];
  };
}

/** Adds a page's likeness to each description to the points that the rules gave. */
export async function judgeBy(embed: Embed): Promise<Judge> {
  const subjects = await scorer(embed, SUBJECT_DESCRIPTIONS, SUBJECT_SCALE);
  const owners = await scorer(embed, OWNER_DESCRIPTIONS, OWNER_SCALE);
  return async ({ title, description, text }, ruleClues) => {
    const page = await embed(
      [title, description, text].filter(Boolean).join('. ').slice(0, TEXT_LENGTH).toLowerCase(),
    );
    return verdictOf([...ruleClues, ...subjects(page), ...owners(page)]);
  };
}
