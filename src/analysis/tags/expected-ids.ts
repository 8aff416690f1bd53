import type { Tag, TagProblem } from '../../model/tags.ts';
import { tagName } from './verdicts.ts';

/** Each tag whose id is not in a user's list. An empty list expects nothing in particular. */
export function unexpectedIds(tags: Tag[], expected: readonly string[]): TagProblem[] {
  const allowed = new Set(expected.map((id) => id.toLowerCase()));
  if (allowed.size === 0) return [];
  return tags
    .filter(({ tagId }) => tagId !== null && !allowed.has(tagId.toLowerCase()))
    .map(({ vendor, tagId, url }) => {
      const message = `${tagName({ vendor, tagId })} is not among the ids that you expect.`;
      return { code: 'UNEXPECTED_ID', vendor, tagId, url, message };
    });
}

/** Each id in a user's list that no page has. */
export function absentIds(tags: Tag[], expected: readonly string[], url: string): TagProblem[] {
  const found = new Set(tags.map(({ tagId }) => tagId?.toLowerCase()));
  return expected
    .filter((id) => !found.has(id.toLowerCase()))
    .map((tagId) => {
      const message = `You expect ${tagId}, but it is on no page that was looked at.`;
      return { code: 'MISSING_ON_PAGE', vendor: null, tagId, url, message };
    });
}
