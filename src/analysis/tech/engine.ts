import type { Technology } from '../../model/technology.ts';
import { conclude } from './conclusions.ts';
import { LiteralIndex } from './literal-index.ts';
import { requiredLiterals } from './required-literals.ts';
import type { DomPattern, Pattern, RuleSet } from './rules.ts';
import { SelectorIndex } from './selector-index.ts';
import type { Subjects } from './subjects.ts';
import { runTrials, type Trial } from './trials.ts';

export interface Detection {
  technologies: Technology[];
  /** The technologies that may be there unseen, since some of their patterns could not be tried. */
  undecided: string[];
}

const MAX_TRIALS = 100_000;
const SHORT_TEXT = 200;

/** Matches a rule set so that a page meets only the patterns whose literals or names it holds. */
export class Engine {
  readonly ruleSet: RuleSet;
  /** By field and name, such as `headers server`. */
  readonly #groups: Map<string, Pattern[]>;
  readonly #byLiteral = new Map<string, LiteralIndex<Pattern>>();
  /** For cookies such as `_ga_*`. */
  readonly #byPrefix: Pattern[];
  readonly #bySelector: SelectorIndex<DomPattern>;

  constructor(ruleSet: RuleSet) {
    const { patterns, domPatterns } = ruleSet;
    this.ruleSet = ruleSet;
    this.#groups = Map.groupBy(patterns, ({ field, key }) => `${field} ${key}`);
    this.#byPrefix = patterns.filter(({ field, key }) => field === 'cookies' && key.endsWith('*'));
    this.#bySelector = new SelectorIndex(
      domPatterns.flatMap((pattern) => pattern.selectors.map((selector) => [pattern, selector] as const)),
    );
  }

  /** `unanswered` lists the DNS record types whose look-up failed. */
  detect(subjects: Subjects, unanswered: string[] = []): Detection {
    const trials = this.trialsFor(subjects);
    const untried = trials.splice(MAX_TRIALS).map(({ pattern }) => pattern);
    const { hits, givenUp } = runTrials(trials);
    const unasked = unanswered.flatMap((type) => this.#groups.get(`dns ${type}`) ?? []);
    return {
      technologies: conclude(hits, this.ruleSet.rules),
      undecided: [...new Set([...givenUp, ...untried, ...unasked].map(({ rule }) => rule.name))],
    };
  }

  trialsFor({ texts, named, elements }: Subjects): Trial[] {
    const trials: Trial[] = [];
    const add = (patterns: readonly Pattern[], subject: string): void => {
      for (const pattern of patterns) trials.push({ pattern, subject });
    };
    for (const [field, values] of Object.entries(named)) {
      for (const [name, value] of values) {
        add(this.#candidates(`${field} ${name}`, value), value);
        if (field === 'cookies')
          add(
            this.#byPrefix.filter(({ key }) => name.startsWith(key.slice(0, -1))),
            value,
          );
      }
    }
    for (const [field, values] of Object.entries(texts)) {
      for (const value of values) add(this.#candidates(`${field} `, value), value);
    }
    const tried = new Map<Pattern, Set<string>>();
    this.#bySelector.forEachMatch(elements, (pattern, element) => {
      const subject = pattern.read(element);
      const subjects = tried.get(pattern) ?? new Set();
      if (subject === undefined || subjects.has(subject)) return;
      tried.set(pattern, subjects.add(subject));
      trials.push({ pattern, subject });
    });
    return trials;
  }

  #candidates(group: string, text: string): readonly Pattern[] {
    const patterns = this.#groups.get(group) ?? [];
    if (patterns.length === 0 || (patterns.length === 1 && text.length < SHORT_TEXT)) return patterns;
    let index = this.#byLiteral.get(group);
    if (index === undefined) {
      index = new LiteralIndex(
        patterns.map((pattern) => [pattern, requiredLiterals(pattern.regex.source)] as const),
      );
      this.#byLiteral.set(group, index);
    }
    return index.candidates(text);
  }
}
