import { domainToASCII } from 'node:url';
import { CATEGORIES } from './classification.ts';
import { DISCOVERY_SOURCES } from './discovery.ts';
import { quote, Refusal } from './errors.ts';
import type { VersionFilter } from './filter.ts';
import type { FacetField } from './search-fields.ts';
import { AFTER_ALL, type Condition, MAX_VALUE_LENGTH, token, versionToken } from './search.ts';

// Under `not`, a mistyped value would quietly match everything, so closed sets are checked.
const CHOICES: Partial<Record<FacetField, readonly string[]>> = {
  source: ['user', ...DISCOVERY_SOURCES],
  siteCategory: CATEGORIES.filter((category) => category !== 'unknown'),
  carbonRating: ['A+', 'A', 'B', 'C', 'D', 'E', 'F'],
};
const COUNTRY = [/^[a-z]{2}$/, 'two-letter codes, such as DE'] as const;
const SHAPES: Partial<Record<FacetField, readonly [RegExp, string]>> = {
  hostingCountry: COUNTRY,
  marketCountry: COUNTRY,
  language: [/^[a-z]{2,3}$/, 'codes without a region, such as de'],
};

function invalid(field: string, takes: string, text: string): Refusal {
  return new Refusal('INVALID', `${field} takes ${takes}, not ${quote(text)}.`, ['filter', field]);
}

export function plainText(text: string, field = ['filter']): string {
  if (text.length <= MAX_VALUE_LENGTH) return text.toWellFormed().trim().toLowerCase();
  throw new Refusal('LIMIT_EXCEEDED', `A value may have up to ${MAX_VALUE_LENGTH} characters.`, field);
}

/** Label by label, since a whole text that ends in a number would be read as an address. */
function asciiLabels(text: string): string {
  const ascii = (label: string): string => (/^[\w-]*$/.test(label) ? label : domainToASCII(label));
  return text
    .split('.')
    .map((label) => (/[/?#%\\]/.test(label) ? '' : ascii(label)) || encodeURIComponent(label))
    .join('.');
}

export function cleanValue(field: FacetField, text: string, choices = CHOICES[field]): string {
  const value = plainText(text);
  const shape = SHAPES[field];
  if (shape && !shape[0].test(value)) throw invalid(field, shape[1], text);
  if (choices && !choices.some((choice) => choice.toLowerCase() === value))
    throw invalid(field, choices.join(', '), text);
  return field === 'tld' ? asciiLabels(value.replace(/^\.|\.$/g, '')) : value;
}

/** The start of a name as people type or paste it. */
export function cleanPrefix(text: string, field?: string[]): string {
  return asciiLabels(plainText(text, field).replace(/^(https?:\/\/)?(www\.)?|\/$/g, ''));
}

/** Unknown where the technology's version is. */
export function versionSpan({ name, is, atLeast, below }: VersionFilter): Condition {
  const tokenOf = (version: string): string => {
    if (!/[a-z\d]/.test(plainText(version)))
      throw invalid('technologyVersion', 'versions such as 6.8', version);
    return versionToken(name, version);
  };
  // As a bound, 6.0 is 6.
  const bound = (version: string): string => tokenOf(version).replace(/(?<=\.)(10\.)+$/, '');
  const start = typeof is === 'string' ? tokenOf(is) : versionToken(name, '');
  const least = typeof atLeast === 'string' ? bound(atLeast) : start;
  const end = typeof below === 'string' ? bound(below) : AFTER_ALL;
  return {
    kind: 'span',
    column: 'tech_tokens',
    from: least > start ? least : start,
    to: end < start + AFTER_ALL ? end : start + AFTER_ALL,
    known: token('versioned', name),
  };
}
