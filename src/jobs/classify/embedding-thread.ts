import { type Judge, judgeBy } from '../../analysis/classify/likeness.ts';
import type { Digest } from '../../analysis/classify/model-chat.ts';
import type { Clue } from '../../analysis/classify/scores.ts';
import { serveThread } from '../../datasources/threads.ts';
import type { Verdict } from '../../model/classification.ts';
import { filesIn } from './embedding-files.ts';
import { loadEncoder } from './encoder.ts';

let loaded: Promise<Judge> | undefined;

/** A thread serves one folder. */
const calls = {
  async check(folder: string): Promise<void> {
    const embed = await loadEncoder(await filesIn(folder));
    await embed('A home page.');
  },

  async judge(folder: string, digest: Digest, clues: Clue[]): Promise<Verdict> {
    loaded ??= filesIn(folder).then(loadEncoder).then(judgeBy);
    return (await loaded)(digest, clues);
  },
};

export type EmbeddingCalls = typeof calls;
serveThread(calls);
