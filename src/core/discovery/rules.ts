import type { Admission } from '../../model/discovery.ts';
import { type DomainName, unicodeName } from '../../model/domain-name.ts';
import type { Settings } from '../../model/settings.ts';

export type Objection = Omit<Admission['refused'][number], 'index'>;
type Rules = Pick<Settings['discovery'], 'suffixes' | 'skipSuffixes' | 'keywords' | 'skipKeywords'>;

/** Why the operator's rules refuse a new name; null when they admit it. */
export function objectionTo({ name, label }: DomainName, rules: Rules): Objection | null {
  const endsIn = (suffix: string): boolean => name.endsWith(`.${suffix}`);
  if (rules.suffixes.length > 0 && !rules.suffixes.some(endsIn))
    return { reason: 'suffix', message: `${name} ends in none of BLUEFROG_DISCOVERY_SUFFIXES.` };
  if (rules.skipSuffixes.some(endsIn))
    return { reason: 'suffix', message: `${name} ends in one of BLUEFROG_DISCOVERY_SKIP_SUFFIXES.` };

  const words = label.startsWith('xn--') ? unicodeName(label) : label;
  const holds = (keyword: string): boolean => words.includes(keyword);
  if (rules.keywords.length > 0 && !rules.keywords.some(holds))
    return { reason: 'keyword', message: `${name} holds none of BLUEFROG_DISCOVERY_KEYWORDS.` };
  if (rules.skipKeywords.some(holds))
    return { reason: 'keyword', message: `${name} holds one of BLUEFROG_DISCOVERY_SKIP_KEYWORDS.` };
  return null;
}
