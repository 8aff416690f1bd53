import {
  type ConsentMatrix,
  type ConsentPhase,
  isClear,
  type PageTag,
  type PageTags,
  type Tag,
  TAG_ACTIVITIES,
  type TagActivity,
  type TagIdentity,
  type TagProblem,
  type TagProblemCode,
  type TagState,
} from '../../model/tags.ts';
import { belongsTo, distinctTags } from './page-tags.ts';
import { isContainer, vendorOf } from './vendors.ts';

interface Sighting extends PageTag {
  page: PageTags;
}

const MAX_TAGS = 100;
const MAX_PROBLEMS = 500;

const sends = (activity: TagActivity | null): boolean =>
  activity === 'HITS' || activity === 'COOKIELESS_HITS';
const sendsAny = ({ untouched, accepted, rejected }: ConsentMatrix): boolean =>
  [untouched, accepted, rejected].some(sends);

export function tagName({ vendor, tagId }: TagIdentity): string {
  return [vendorOf(vendor)?.name ?? vendor, tagId].filter(Boolean).join(' ');
}

function stateOf(matrix: ConsentMatrix): TagState {
  if (!sendsAny(matrix)) return 'DECLARED';
  const { untouched, accepted } = matrix;
  const isGated = accepted === 'HITS' ? untouched !== 'HITS' : sends(accepted) && !sends(untouched);
  return isGated ? 'CONSENT_GATED' : 'FIRING';
}

function sightingsOf(tag: TagIdentity, pages: PageTags[]): Sighting[] {
  return pages.flatMap((page) => page.tags.filter(belongsTo(tag)).map((seen) => ({ ...seen, page })));
}

/** The site's tags, each at its most active on any page. */
export function siteTags(pages: PageTags[]): Tag[] {
  const identities = distinctTags(pages.flatMap(({ tags }) => tags)).slice(0, MAX_TAGS);
  return identities.map((identity) => {
    const sightings = sightingsOf(identity, pages);
    const most = (phase: ConsentPhase): TagActivity | null =>
      TAG_ACTIVITIES.find((activity) => sightings.some((seen) => seen[phase] === activity)) ?? null;
    const matrix = { untouched: most('untouched'), accepted: most('accepted'), rejected: most('rejected') };
    return {
      ...identity,
      ...matrix,
      state: stateOf(matrix),
      usesConsentMode: sightings.some(({ usesConsentMode }) => usesConsentMode),
      url: sightings[0]?.page.url ?? '',
      pageCount: new Set(sightings.map(({ page }) => page.url)).size,
    };
  });
}

function problemsOf(tag: Tag, pages: PageTags[]): TagProblem[] {
  const { vendor, tagId } = tag;
  const sightings = sightingsOf(tag, pages);
  const problem = (code: TagProblemCode, url: string, words: string): TagProblem => ({
    code,
    vendor,
    tagId,
    url,
    message: `${tagName(tag)} ${words}`,
  });
  const where = (code: TagProblemCode, test: (seen: Sighting) => boolean, words: string): TagProblem[] => {
    const [first, ...rest] = sightings.filter(test);
    const spread = rest.length > 0 ? ` Seen on ${rest.length + 1} pages.` : '';
    return first ? [problem(code, first.page.url, words + spread)] : [];
  };

  const siteAsks = pages.some(({ banner }) => banner !== null);
  const consent = isContainer(vendor)
    ? []
    : [
        ...where(
          'FIRES_BEFORE_CONSENT',
          (seen) => Boolean(pages[0]?.banner ?? seen.page.banner) && seen.untouched === 'HITS',
          'sent hits before the consent banner was answered.',
        ),
        ...where(
          'FIRES_AFTER_REJECT',
          (seen) => seen.rejected === 'HITS',
          'sent hits after consent was refused.',
        ),
      ];
  if (vendor === 'universal-analytics') {
    const words =
      'is still installed. Google stopped processing its hits in July 2023, and for 360 in July 2024.';
    return [...where('OBSOLETE', () => true, words), ...consent];
  }

  // Where consent could not be given, as on a privacy page without the banner, silence may be obedience.
  const wouldShow = (page: PageTags): boolean =>
    isClear(page) && (!siteAsks || page.banner !== null || tag.state === 'FIRING');
  const mustSend = !vendorOf(vendor)?.maySendNothing;
  const silence = isContainer(vendor)
    ? 'is installed, but its script did not load.'
    : 'is installed, but sent no hit.';
  const neverGranted = (seen: Sighting): boolean =>
    isClear(seen.page) && seen.usesConsentMode && seen.accepted === 'COOKIELESS_HITS';
  const notFiring = [
    ...where('NOT_FIRING', (seen) => mustSend && wouldShow(seen.page) && !sendsAny(seen), silence),
    ...where(
      'NOT_FIRING',
      neverGranted,
      'sent only cookieless pings after consent was given: Consent Mode still says denied.',
    ),
  ];

  // A tag on a few inner pages, such as a conversion tag, is not meant for the rest.
  const judged = pages.filter(wouldShow);
  const having = new Set(sightings.map(({ page }) => page));
  const lacking = judged.filter((page) => !having.has(page));
  const isSiteWide = sightings[0]?.page === pages[0] || lacking.length * 2 < judged.length;
  const missing = isSiteWide && (tag.state !== 'DECLARED' || !mustSend) ? lacking : [];
  const elsewhere = `is not on this page, but is on ${having.size} of the ${pages.length} that were looked at.`;
  return [
    ...consent,
    ...where(
      'DUPLICATE_PAGE_VIEW',
      ({ pageViews }) => pageViews > 1,
      'sent more than one page view for one load of the page.',
    ),
    ...notFiring.slice(0, 1),
    ...missing.map(({ url }) => problem('MISSING_ON_PAGE', url, elsewhere)),
  ];
}

/** The first page is the audit's own. Missing pages come last, since they can fill the list. */
export function siteProblems(pages: PageTags[]): TagProblem[] {
  const isMissing = ({ code }: TagProblem): number => Number(code === 'MISSING_ON_PAGE');
  return siteTags(pages)
    .flatMap((tag) => problemsOf(tag, pages))
    .sort((a, b) => isMissing(a) - isMissing(b))
    .slice(0, MAX_PROBLEMS);
}
