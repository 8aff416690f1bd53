import { CATEGORIES, MAX_TAGS, type SiteType, type Verdict } from '../../model/classification.ts';
import { firstDistinct } from '../tidy.ts';
import { type Clue, pointsFor, winnerOf } from './scores.ts';
import type { Subject } from './topics.ts';

const SUBJECTS = CATEGORIES.filter((category) => category !== 'unknown');
const MIN_SUBJECT_POINTS = 3.5;
const MIN_TYPE_POINTS = 4;
const MIN_LEAD = 1.25;
const SHOP_POINTS = 9;
const MAX_EVIDENCE = 10;

/** Subjects whose words also describe the goods of a shop. */
const GOODS: Subject[] = [
  'food-drink',
  'beauty-fitness',
  'automotive',
  'sports-clubs',
  'arts-entertainment',
  'manufacturing',
  'trades-construction',
  'health',
];

/** Those who serve other trades, and so fill their pages with their customers' words. */
const SUPPLIERS: Subject[] = ['software-it', 'marketing-design', 'business-services', 'legal', 'finance'];
const SUPPLIER_POINTS = 5;
const SUPPLIER_WEIGHT = 2.2;

/** Who usually runs a site on each subject, and how surely. For the rest it is a business. */
const USUAL_OWNERS: Partial<Record<Subject, [SiteType, number]>> = {
  'public-administration': ['GOVERNMENT', 20],
  'charity-community': ['NONPROFIT', 12],
  religion: ['NONPROFIT', 12],
  'sports-clubs': ['NONPROFIT', 4],
  education: ['BUSINESS', 2],
  'arts-entertainment': ['BUSINESS', 2],
  'news-media': ['BUSINESS', 4],
  'software-it': ['BUSINESS', 5],
};

/** Private people write about these too. In other subjects, an "I" is a sole trader. */
const HOBBIES: Subject[] = [
  'food-drink',
  'travel-lodging',
  'automotive',
  'software-it',
  'sports-clubs',
  'arts-entertainment',
  'news-media',
];

function subjectScores(clues: Clue[]): [Subject, number][] {
  const selling = pointsFor(clues, 'selling');
  const isShop = selling >= SHOP_POINTS;
  return SUBJECTS.map((subject) => {
    const points = pointsFor(clues, subject);
    if (subject === 'retail') return [subject, points + selling * (isShop ? 1 : 0.5)];
    // A few loose words do not make a subject.
    const own = clues.filter(({ topic }) => topic === subject);
    const isSaid = own.some(({ isStrong }) => isStrong !== false);
    const isNamed = isSaid || own.length >= 4;
    const isSupplier = SUPPLIERS.includes(subject) && isSaid && points >= SUPPLIER_POINTS;
    if (isSupplier) return [subject, points * SUPPLIER_WEIGHT];
    return [subject, points * (isShop && GOODS.includes(subject) ? 0.5 : 1) * (isNamed ? 1 : 0.7)];
  });
}

function typeOf(clues: Clue[], subject: Subject | null): SiteType {
  if (clues.some(({ source, topic }) => source === 'suffix' && topic === 'public-administration'))
    return 'GOVERNMENT';
  const personal = pointsFor(clues, 'PERSONAL');
  const isPrivate = personal >= MIN_TYPE_POINTS && pointsFor(clues, 'BUSINESS') < personal / 2;
  const mayBeHobby = isPrivate && subject !== null && HOBBIES.includes(subject);
  const [usual, lean] = subject && !mayBeHobby ? (USUAL_OWNERS[subject] ?? ['BUSINESS', 7]) : [null, 0];
  const scores: [SiteType, number][] = [
    ['BUSINESS', pointsFor(clues, 'BUSINESS') + pointsFor(clues, 'selling') / 2],
    ['PERSONAL', personal],
    ['NONPROFIT', pointsFor(clues, 'NONPROFIT')],
    // Firms write about authorities too, so their words count fully only when they are the subject.
    [
      'GOVERNMENT',
      pointsFor(clues, 'GOVERNMENT') +
        pointsFor(clues, 'public-administration') * (usual === 'GOVERNMENT' ? 1 : 0.4),
    ],
  ];
  const leaning = scores.map(([type, points]): [SiteType, number] => [
    type,
    points + (type === usual ? lean : 0),
  ]);
  return winnerOf(leaning, MIN_TYPE_POINTS, MIN_LEAD) ?? 'UNKNOWN';
}

export function verdictOf(clues: Clue[]): Verdict {
  const subject = winnerOf(subjectScores(clues), MIN_SUBJECT_POINTS, MIN_LEAD);
  const siteType = typeOf(clues, subject);
  const isShop = pointsFor(clues, 'selling') >= SHOP_POINTS;
  const used = clues
    .filter(({ topic }) => topic === subject || topic === siteType || (isShop && topic === 'selling'))
    .sort((a, b) => b.points - a.points);
  const terms = used.filter(
    ({ topic, source, text }) => topic === subject && source === 'term' && !text.endsWith('*'),
  );
  return {
    siteType,
    category: subject ?? 'unknown',
    tags: firstDistinct(
      [isShop ? 'online shop' : null, ...terms.map(({ text }) => text.replaceAll('-', ' '))],
      MAX_TAGS,
    ),
    evidence: firstDistinct(
      used.map(({ source, text }) => `${source}: ${text}`),
      MAX_EVIDENCE,
    ),
  };
}
