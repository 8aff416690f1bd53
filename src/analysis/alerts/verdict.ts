import type { Rule, Trouble } from '../../model/alerts.ts';

/** How one subject stands against one rule. A subject that gets no verdict is no longer watched. */
export interface Verdict extends Pick<Trouble, 'subject' | 'message' | 'oldValue' | 'newValue'> {
  state: 'BAD' | 'GOOD' | 'UNKNOWN';
  /** Rises when a bad state gets worse, and is worth another alert. */
  level: number;
  /** What the next look is compared with. */
  baseline: string | null;
  /** When time alone will change the verdict. */
  changesAt: number | null;
}

export interface Case {
  rule: Rule;
  now: number;
  /** For this rule's kind, by subject; `''` stands for none. */
  baselines: ReadonlyMap<string, string>;
}

export function verdict(state: Verdict['state'], told: Partial<Verdict>): Verdict {
  const blank = {
    subject: null,
    message: '',
    oldValue: null,
    newValue: null,
    baseline: null,
    changesAt: null,
  };
  return { ...blank, state, level: 1, ...told };
}
