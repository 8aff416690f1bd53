import { type Change, changed } from '../../model/findings.ts';
import { isClear, type PageTags, tagLabel } from '../../model/tags.ts';
import { siteProblems, siteTags } from './verdicts.ts';

/** An audit's pages, its own first. */
export interface SeenPages {
  pages: PageTags[];
  /** For each page that is not clear, the last look at it that was. */
  lastClear: PageTags[];
}

/** The first page goes by its place, since a site may move its home page to another URL. */
function clearLookAt(
  { url }: PageTags,
  index: number,
  { pages, lastClear }: SeenPages,
): PageTags | undefined {
  const page = index === 0 ? pages[0] : pages.slice(1).find((other) => other.url === url);
  return page && isClear(page) ? page : lastClear.find((other) => other.url === page?.url);
}

export function lastClearLooks(pages: PageTags[], previous: SeenPages): PageTags[] {
  return pages.flatMap((page, index) => {
    const earlier = isClear(page) ? undefined : clearLookAt(page, index, previous);
    return earlier ? { ...earlier, url: page.url } : [];
  });
}

function states(pages: PageTags[]): Map<string, string> {
  return new Map(siteTags(pages).map((tag) => [tagLabel(tag), tag.state]));
}

function problems(pages: PageTags[]): Map<string, string> {
  return new Map(
    siteProblems(pages)
      .toReversed()
      .map((problem) => [`${problem.code} ${tagLabel(problem)}`, problem.url ?? '']),
  );
}

/** Compares only pages that were seen clearly both times, so neither a failure nor another sample is a change. */
export function tagChanges(previous: SeenPages, current: PageTags[]): Change[] {
  const pairs = current.flatMap((page, index) => {
    const earlier = isClear(page) ? clearLookAt(page, index, previous) : undefined;
    return earlier ? { earlier, page } : [];
  });
  if (pairs[0]?.page !== current[0]) return [];
  const [then, now] = [pairs.map(({ earlier }) => earlier), pairs.map(({ page }) => page)];
  const [before, after, had, has] = [states(then), states(now), problems(then), problems(now)];
  return [
    ...[...new Set([...before.keys(), ...after.keys()])].flatMap((tag) => {
      const kind = !before.has(tag) ? 'tag-added' : !after.has(tag) ? 'tag-lost' : 'tag-state';
      return changed(kind, before.get(tag) ?? null, after.get(tag) ?? null, tag);
    }),
    ...[...has].flatMap(([name, url]) =>
      had.has(name) ? [] : changed('tag-problem-appeared', null, url, name),
    ),
    ...[...had].flatMap(([name, url]) => (has.has(name) ? [] : changed('tag-problem-gone', url, null, name))),
  ];
}
