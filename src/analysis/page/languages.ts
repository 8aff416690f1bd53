import { eld } from 'eld/extrasmall';
import { firstDistinct } from '../tidy.ts';
import { linksOf, metaValues, type PageOutline } from './outline.ts';

const MAX_LANGUAGES = 60;
const SAMPLE_LENGTH = 1000;
const MIN_SAMPLE_LENGTH = 40;
// Themes ship with lang="en", so this much prose in another language outweighs the declaration.
const OVERRULING_LENGTH = 150;
const MIN_PROSE_LINE = 40;

const NAMES = new Intl.DisplayNames('en', { type: 'language', fallback: 'none' });
const SYNONYMS: Record<string, string> = { iw: 'he', in: 'id', nb: 'no', fil: 'tl' };
/** The detector takes each of these for a neighbour that it knows. */
const CLOSE_NEIGHBOURS = [
  ['no', 'nn', 'da'],
  ['id', 'ms'],
  ['hr', 'bs', 'sr'],
];
const DETECTABLE = new Set(Object.values(eld.info().Languages));

/** The ISO 639-1 code of a language tag, if it has one. */
function languageCode(tag: string | null | undefined): string | null {
  const primary = /^([a-z]{2}|fil)(?:[-_]|$)/.exec(tag?.trim().toLowerCase() ?? '')?.[1];
  // Intl is slow to ask.
  return primary && (DETECTABLE.has(primary) || NAMES.of(primary)) ? (SYNONYMS[primary] ?? primary) : null;
}

/** Prose if there is enough of it, since menus are full of loan words. */
function sampleOf(text: string): string {
  const start = text.slice(0, 50 * SAMPLE_LENGTH);
  const prose = start
    .split('\n')
    .filter((line) => line.length >= MIN_PROSE_LINE)
    .join(' ');
  return (prose.length >= OVERRULING_LENGTH ? prose : start).slice(0, SAMPLE_LENGTH);
}

function mainLanguage(declared: string | undefined, text: string): string | null {
  if (declared && !DETECTABLE.has(declared)) return declared;
  const sample = sampleOf(text);
  if (Buffer.byteLength(sample) < (declared ? OVERRULING_LENGTH : MIN_SAMPLE_LENGTH)) return declared ?? null;
  const result = eld.detect(sample);
  const detected = result.isReliable() && !/lorem ipsum/i.test(sample) ? languageCode(result.language) : null;
  const isNeighbour = CLOSE_NEIGHBOURS.some((group) =>
    [declared, detected].every((code) => group.includes(code ?? '')),
  );
  return (isNeighbour ? declared : (detected ?? declared)) ?? null;
}

/** `tag` is the main language with its region, when the page declares one. */
export function languagesOf(
  page: PageOutline,
  contentLanguage: string | undefined,
): { main: string | null; tag: string | null; all: string[] } {
  const listed = [...metaValues(page, 'content-language'), contentLanguage ?? '']
    .join()
    .split(',', MAX_LANGUAGES);
  const tags = [page.language ?? '', ...listed, ...metaValues(page, 'og:locale').slice(0, 1)];
  const [declared] = firstDistinct(tags.values().map(languageCode), 1);
  const main = mainLanguage(declared, page.text);
  const alternates = linksOf(page, 'alternate')
    .slice(0, 1000)
    .map(({ hreflang }) => hreflang);
  const others = [...(main === declared ? listed : []), ...alternates].map(languageCode);
  return {
    main,
    tag: tags.find((tag) => /[-_]/.test(tag) && languageCode(tag) === main) ?? main,
    all: firstDistinct([main, ...others], MAX_LANGUAGES),
  };
}
