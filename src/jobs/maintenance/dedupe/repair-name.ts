import { type DomainName, parseDomainName } from '../../../model/domain-name.ts';
import { Refusal } from '../../../model/errors.ts';

export interface SplitName {
  domain: string;
  tld: string;
}

const DOTS = /[.\u3002\uff0e\uff61]/;

/** The name that a row's key stands for. Throws a Refusal when that would be a guess. */
export function repairName({ domain, tld }: SplitName): DomainName {
  if (domain === '') throw new Refusal('INVALID', 'Its domain is empty.', null);
  const labels = `${domain.replace(/^\s*https?:\/\//i, '')}.${tld}`.split(DOTS).map((label) => label.trim());
  const joined = labels.filter(Boolean).join('.');
  // Read as a URL, it would lose its suffix to the path and pass for another name.
  if (/[/\\?#]/.test(joined)) throw new Refusal('INVALID', 'It holds a path or query.', null);
  return parseDomainName(joined);
}
