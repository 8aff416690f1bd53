import { firstDistinct, tidy } from '../tidy.ts';
import { metaValues, type PageOutline } from './outline.ts';

const MAX_DECLARED = 20;
const MAX_COUNTED = 10;
const WORD = /\p{L}{4,40}/gu;
const STOP_WORDS = new Set(
  `about also been best from have here home into just more most only over page than that their them then there these they
  this very welcome were what when where which will with your aber alle auch dass diese eine einem einen einer herzlich
  ihre ihren mehr nach nicht oder sich sind startseite über unser unsere willkommen wird accueil avec bienvenue cette
  dans notre nous plus pour sont tous votre vous bienvenido bienvenidos como desde esta este inicio nuestra nuestro
  nuestros para sobre`.split(/\s+/),
);

/** The page's declared keywords, or else the words of its title and headings that its text uses most. */
export function keywordsOf(page: PageOutline): string | null {
  const listed = metaValues(page, 'keywords')[0]?.split(/[,;]/, 100) ?? [];
  const declared = firstDistinct(
    listed.map((keyword) => tidy(keyword, 50)),
    MAX_DECLARED,
  );
  if (declared.length > 0) return declared.join(', ');

  const wordsOf = (text: string, length: number): string[] =>
    text.slice(0, length).toLowerCase().match(WORD) ?? [];
  const prominent = wordsOf([page.title, ...page.headings].join(' '), 3000).filter(
    (word) => !STOP_WORDS.has(word),
  );
  const uses = new Map(prominent.map((word) => [word, 0]));
  for (const word of wordsOf(page.text, 10_000)) {
    const count = uses.get(word);
    if (count !== undefined) uses.set(word, count + 1);
  }
  const ranked = [...uses].sort(([, a], [, b]) => b - a).slice(0, MAX_COUNTED);
  return ranked.map(([word]) => word).join(', ') || null;
}
