import type { Verdict } from '../../model/classification.ts';
import { languagesOf } from '../page/languages.ts';
import { metaValues, type PageOutline } from '../page/outline.ts';
import { type Document, parsePage } from '../page/read-page.ts';
import { machineryOf, signalsOf } from '../page/signals.ts';
import { tidy } from '../tidy.ts';
import { declaredClues } from './declared.ts';
import { LANGUAGES, lexiconOf } from './lexicon.ts';
import type { Digest } from './model-chat.ts';
import { type Clue, type Passage, pointsFor, termClues } from './scores.ts';
import { verdictOf } from './verdict.ts';

export interface Classified {
  verdict: Verdict;
  /** Null when the page is parked or blank, and not worth a model's time. */
  digest: Digest | null;
  clues: Clue[];
}

const HEAD_LENGTH = 10_000;
const FOOT_LENGTH = 2000;
const DIGEST_LENGTH = 6000;
// Parking pages and placeholders say little. An article about them says more.
const SHORT_TEXT = 1000;
const TERSE_TEXT = 200;
const STOCK_TITLE =
  /^(?:welcome to nginx|apache2? .{0,30}(?:default|test) page|test page for|iis windows|index of \/|default web ?site page|web server's default page|account suspended)/i;
/** Lines that sites of every kind carry. */
const BOILERPLATE =
  /^.{0,300}(?:\buses? cookies|(?:verwende[nt]|utilis\w+|utiliza\w*|usamos) (?:des )?cookies).*$|(?:powered|designed?|website|webdesign|réalisé|diseñado|realisiert) (?:by|par|por|von).{0,50}/gim;

function parked(evidence: string): Classified {
  return {
    verdict: { siteType: 'PARKED', category: null, tags: [], evidence: [evidence] },
    digest: null,
    clues: [],
  };
}

function passagesOf(page: PageOutline, { host, title, description }: Digest): Passage[] {
  const { text, headings } = page;
  const edges = `${text.slice(0, HEAD_LENGTH)}\n${text.slice(HEAD_LENGTH).slice(-FOOT_LENGTH)}`;
  return [
    [title ?? '', 3],
    [host.replace(/\.[^.]+$/, ''), 1.5],
    [description ?? '', 2],
    [metaValues(page, 'keywords')[0]?.slice(0, 300) ?? '', 1],
    ...headings.slice(0, 40).map((heading, index): Passage => [heading, index === 0 ? 2 : 1.2]),
    [edges.replace(BOILERPLATE, ''), 1],
  ];
}

/** A terse page's language cannot be checked, so others are tried when the declared one names nothing. */
function termsOf(passages: Passage[], language: string | null, isTerse: boolean): Clue[] {
  const inLanguage = (code: string): Clue[] => {
    const lexicon = lexiconOf(code);
    return lexicon ? termClues(lexicon, passages) : [];
  };
  const own = inLanguage(language ?? 'en');
  if (!isTerse || own.some(({ isStrong }) => isStrong)) return own;
  const total = (clues: Clue[]): number => clues.reduce((sum, { points }) => sum + points, 0);
  return LANGUAGES.map(inLanguage).reduce((best, clues) => (total(clues) > total(best) ? clues : best), own);
}

/** Null when the reply is not an HTML document. */
export function classifyPage(
  document: Document & { isParked: boolean },
  technologies: string[],
): Classified | null {
  if (document.isParked) return parked('markup: parking page');
  const parsed = parsePage(document);
  if (parsed === null) return null;
  const { url, page, data } = parsed;
  const meta = (key: string): string | undefined => metaValues(page, key)[0];
  const digest: Digest = {
    host: url.hostname,
    title: tidy(page.title, 300) ?? tidy(meta('og:title'), 300),
    description: tidy(meta('description') ?? meta('og:description'), 500),
    schemaTypes: data.types,
    technologies: technologies.slice(0, 40),
    text: tidy(page.text.slice(0, DIGEST_LENGTH), DIGEST_LENGTH) ?? '',
  };
  if (STOCK_TITLE.test(digest.title ?? '')) return { verdict: verdictOf([]), digest: null, clues: [] };

  const { main } = languagesOf(page, document.headers['content-language']);
  const isShort = page.text.length < SHORT_TEXT;
  const terms = termsOf(passagesOf(page, digest), main, page.text.length < TERSE_TEXT);
  if (isShort && pointsFor(terms, 'PARKED') >= 3) return parked('term: parking notice');

  const { shopPlatforms, hasCartMarkup } = signalsOf(page, machineryOf(page));
  const cart: Clue[] = hasCartMarkup ? [{ topic: 'selling', points: 4, source: 'markup', text: 'cart' }] : [];
  const declared = declaredClues(url.hostname, data.types, [...technologies, ...shopPlatforms]);
  const isBlank = digest.text.length < 20 && digest.description === null;
  const clues = [...declared, ...cart, ...terms];
  return { verdict: verdictOf(clues), digest: isBlank ? null : digest, clues };
}
