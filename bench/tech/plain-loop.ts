import { conclude } from '../../src/analysis/tech/conclusions.ts';
import type { NamedField, Pattern, RuleSet, TextField } from '../../src/analysis/tech/rules.ts';
import { matches } from '../../src/analysis/tech/selectors.ts';
import type { Subjects } from '../../src/analysis/tech/subjects.ts';
import type { Hit } from '../../src/analysis/tech/trials.ts';
import type { Technology } from '../../src/model/technology.ts';

/** The yardstick: every precompiled RegExp on every text of its kind, and every selector on every element. */
export function plainLoop(
  { rules, patterns, domPatterns }: RuleSet,
  { texts, named, elements }: Subjects,
): Technology[] {
  const hits: Hit[] = [];
  const test = (pattern: Pattern, subject: string | undefined): void => {
    if (subject === undefined) return;
    const match = pattern.regex.exec(subject);
    if (match) hits.push({ pattern, subject, match });
  };
  for (const pattern of patterns) {
    const { field, key } = pattern;
    if (field in texts) for (const text of texts[field as TextField]) test(pattern, text);
    const prefix = field === 'cookies' && key.endsWith('*') ? key.slice(0, -1) : null;
    for (const [name, value] of named[field as NamedField] ?? [])
      if (prefix === null ? name === key : name.startsWith(prefix)) test(pattern, value);
  }
  for (const pattern of domPatterns) {
    for (const selector of pattern.selectors)
      for (const element of elements) if (matches(element, selector)) test(pattern, pattern.read(element));
  }
  return conclude(hits, rules);
}
