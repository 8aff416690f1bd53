import type { Category } from '../../model/classification.ts';

export type Subject = Exclude<Category, 'unknown'>;
/**
 * GOVERNMENT marks a public body whose subject is something else, such as a state school.
 * `selling` is the wording of an online shop, and `neutral`
 * holds phrases that only look like a term, such as "legal notice".
 */
export type Topic =
  Subject | 'BUSINESS' | 'PERSONAL' | 'NONPROFIT' | 'GOVERNMENT' | 'PARKED' | 'selling' | 'neutral';

/**
 * For each topic, the terms that name it, then `|`, then those that only go with it. Hyphens join the words
 * of a phrase, and a final `*` stands for any ending. Case, accents and regular inflection do not matter.
 */
export type Vocabulary = Record<Topic, string>;
