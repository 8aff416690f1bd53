import { isClear, type PageTags, type TagIdentity, tagLabel } from '../../model/tags.ts';
import { siteProblems, siteTags, tagName } from '../tags/verdicts.ts';
import { type Case, type Verdict, verdict } from './verdict.ts';

export interface TagFacts {
  tag_pages: PageTags[];
}

/** A baseline names the page where a thing was seen. The audit's own goes by its place, since it may move. */
const OWN_PAGE = 'own';
const CONSENT_CODES = ['FIRES_BEFORE_CONSENT', 'FIRES_AFTER_REJECT'];

function placeOf(url: string | null, pages: PageTags[]): string {
  return url === null || url === pages[0]?.url ? OWN_PAGE : url;
}

function identityOf(label: string): TagIdentity {
  const [vendor = '', ...id] = label.split(' ');
  return { vendor, tagId: id.join(' ') || null };
}

/** Judges what was seen before and not now. Only a clear look at the same page shows that it has gone. */
function judgeUnseen(
  pages: PageTags[],
  seen: Verdict[],
  { baselines }: Case,
  gone: (subject: string, baseline: string) => Verdict | [],
): Verdict[] {
  return [...baselines].flatMap(([subject, baseline]) => {
    if (seen.some((other) => other.subject === subject)) return [];
    const page = baseline === OWN_PAGE ? pages[0] : pages.find(({ url }) => url === baseline);
    if (page === undefined) return [];
    return isClear(page) ? gone(subject, baseline) : verdict('UNKNOWN', { subject, baseline });
  });
}

export function judgeLostTags(pages: PageTags[], judged: Case): Verdict[] {
  const tags = siteTags(pages);
  const seen = tags.map((tag) => {
    const told = { subject: tagLabel(tag), message: `${tagName(tag)} is back.`, newValue: 'present' };
    return verdict('GOOD', { ...told, baseline: placeOf(tag.url, pages) });
  });
  const unseen = judgeUnseen(pages, seen, judged, (subject, baseline) => {
    const lost = identityOf(subject);
    const kin = tags.filter(({ vendor }) => vendor === lost.vendor);
    // An id is not always legible, so a tag without one may be the same tag.
    if (lost.tagId === null && kin.length > 0) return [];
    if (kin.some(({ tagId }) => tagId === null)) return verdict('UNKNOWN', { subject, baseline });
    const message = `${tagName(lost)} is gone${baseline === OWN_PAGE ? '' : ` from ${baseline}`}.`;
    return verdict('BAD', { subject, message, oldValue: 'present', newValue: 'absent', baseline });
  });
  return [...seen, ...unseen];
}

export function judgeConsent(pages: PageTags[], judged: Case): Verdict[] {
  const problems = siteProblems(pages).filter(({ code }) => CONSENT_CODES.includes(code));
  const seen = [...Map.groupBy(problems, tagLabel)].map(([subject, own]) =>
    verdict('BAD', {
      subject,
      message: own.map(({ message }) => message).join(' '),
      newValue: own.map(({ code }) => code).join(', '),
      baseline: placeOf(own[0]?.url ?? null, pages),
    }),
  );
  const unseen = judgeUnseen(pages, seen, judged, (subject) =>
    verdict('GOOD', { subject, message: `${tagName(identityOf(subject))} no longer sends without consent.` }),
  );
  return [...seen, ...unseen];
}
