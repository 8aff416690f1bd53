import { lastClearLooks, type SeenPages, tagChanges } from '../../analysis/tags/changes.ts';
import { siteProblems, siteTags } from '../../analysis/tags/verdicts.ts';
import { type Facts, rowWrite } from '../../core/finding.ts';
import { analyticsTagHealth } from '../../datasources/tables/audits.ts';
import { HOUR_MS } from '../../model/clock.ts';
import { ScanFailure } from '../../model/outcome.ts';
import { token } from '../../model/search.ts';
import { isClear, type PageTags, type TagVerdicts } from '../../model/tags.ts';
import { auditUrl } from '../fetching/audit-url.ts';
import { reach } from '../fetching/reach.ts';
import type { Scanner } from '../scanner.ts';
import { foundAnalytics, healthRow } from '../tags/health-row.ts';
import { observe, visitSeconds } from '../tags/observe.ts';
import { planSample } from '../tags/sample-plan.ts';

const STORED = ['tag_pages', 'tag_pages_last_clear', 'tag_sampled_at'] as const;

function seenPages(facts: Pick<Facts<'tags'>, 'tag_pages' | 'tag_pages_last_clear'> | null): SeenPages {
  return { pages: facts?.tag_pages ?? [], lastClear: facts?.tag_pages_last_clear ?? [] };
}

/** A first page that is in doubt takes nothing away from what it was last seen to have. */
function judge(home: PageTags, pages: PageTags[], lastClear: PageTags[]): TagVerdicts {
  const { url, doubt } = home;
  const tags = siteTags([...pages, ...lastClear.filter((page) => page.url === url)]);
  if (doubt !== null && tags.length === 0)
    throw new ScanFailure('browser-failed', `No tag was seen on ${url}, but it may have some. ${doubt}`);
  return { tags, problems: siteProblems(pages), url, doubt };
}

const tags: Scanner<'tags'> = {
  name: 'tags',
  description:
    'Watches analytics and advertising tags in a browser: whether they fire, and whether they wait for consent.',
  lane: 'browser',
  needs: ['probe'],
  takesPages: true,
  floorHours: 24,
  untrackedHours: null,
  timeoutSeconds: 1000,

  tuned: (settings) => ({ timeoutSeconds: visitSeconds(settings) }),

  unavailable: ({ browser }) => browser.unavailable(),

  async run(visit) {
    const url = await auditUrl(visit);
    const isSite = visit.page === null;
    const stored = await visit.stored(STORED);
    const variants = isSite ? (await visit.shared(reach)).journeys : [];
    const previous = seenPages(stored);
    const [earlierHome, ...earlierSample] = previous.pages;
    const now = visit.clock.now();
    const isFresh =
      now - (stored?.tag_sampled_at?.getTime() ?? 0) < visit.settings.tags.sampleHours * HOUR_MS;
    const lastClearHome = [...previous.pages, ...previous.lastClear].find(
      (page) => page.url === url && isClear(page),
    );
    const mayCarry = isFresh && !visit.isRequested() && earlierHome?.url === url;
    // Beside an old sample, a tag that was just added would seem to be missing on every other page.
    const needsSample = (home: PageTags): boolean =>
      !mayCarry || tagChanges({ pages: [lastClearHome ?? earlierHome], lastClear: [] }, [home]).length > 0;

    const plan = isSite ? await planSample(visit, url, variants, earlierSample) : null;
    const { home, sample, log, bannerPicture } = await observe(visit, url, plan, needsSample);
    // An old sample cannot be set beside a home page that has changed since.
    const isCarried =
      sample === null && earlierHome?.url === url && tagChanges(previous, [home]).length === 0;
    const pages = [home, ...(sample ?? (isCarried ? earlierSample : []))];
    const lastClear = lastClearLooks(pages, previous);
    const verdicts = judge(home, pages, lastClear);
    const files = bannerPicture
      ? [{ name: visit.fileName('banner.jpg'), bytes: Buffer.from(bannerPicture, 'base64') }]
      : [];
    const facts: Facts<'tags'> = {
      found_analytics: foundAnalytics(verdicts.tags),
      tag_verdicts: verdicts,
      tag_pages: pages,
      tag_pages_last_clear: lastClear,
      tag_sampled_at: sample ? new Date(now) : (isCarried && stored?.tag_sampled_at) || null,
      tag_banner: home.banner,
      tag_banner_path: files[0]?.name ?? null,
      tag_requests: log,
    };
    const row = healthRow(facts, verdicts, variants);
    return {
      facts,
      files,
      rows: (_, at) =>
        isSite ? [rowWrite(analyticsTagHealth, { domain: visit.domain.name, scan_date: at }, row)] : [],
    };
  },

  changes: (previous, current) => tagChanges(seenPages(previous), current.tag_pages),

  figures: ({ tag_verdicts: verdicts }) =>
    verdicts?.doubt === null
      ? { TAG_COUNT: verdicts.tags.length, TAG_PROBLEM_COUNT: verdicts.problems.length }
      : {},

  searchValues({ tag_verdicts: verdicts }) {
    const isWhole = verdicts?.doubt === null;
    const found = (verdicts?.tags ?? []).flatMap(({ vendor, state }) => [
      token('tag', vendor),
      ...(isWhole || state !== 'DECLARED' ? [token('tag-state', `${vendor} ${state}`)] : []),
    ]);
    return {
      tags_tokens: [
        ...new Set([...(isWhole ? [token('known', 'tag'), token('known', 'tag-state')] : []), ...found]),
      ],
    };
  },
};

export default tags;
