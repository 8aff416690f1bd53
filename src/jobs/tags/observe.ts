import { siblingModule } from '../../datasources/threads.ts';
import { NotDone } from '../../model/outcome.ts';
import type { Settings } from '../../model/settings.ts';
import type { PageTags } from '../../model/tags.ts';
import type { TagAudit, TagOrder } from '../browser-tasks/tag-audit.ts';
import type { SampledPage, SampleOrder } from '../browser-tasks/tag-sample.ts';
import { lookSeconds, type WatchOptions } from '../browser-tasks/tag-times.ts';
import type { Visit } from '../scanner.ts';
import type { SamplePlan } from './sample-plan.ts';
import { SampleWalk } from './sample-walk.ts';

/** After this long on the sample, other work gets the browser. */
const TURN_SECONDS = 120;
const SPARE_SECONDS = 30;

function watchOptions({ tags, browser, userAgent }: Settings): WatchOptions {
  const { letHitsThrough: letThrough, watchSeconds } = tags;
  return { letThrough, watchSeconds, loadSeconds: browser.pageLoadSeconds, userAgent };
}

function jobSeconds(settings: Settings): { home: number; step: number } {
  const look = lookSeconds(watchOptions(settings));
  // The home page has its first look, and then the two answers.
  return { home: 3 * look + SPARE_SECONDS, step: look + SPARE_SECONDS };
}

/** The longest that `observe` can take, with time for the requests before it. */
export function visitSeconds(settings: Settings): number {
  const { home, step } = jobSeconds(settings);
  return home + TURN_SECONDS + step + 300;
}

function lookAtHome(visit: Visit, url: string, plan: SamplePlan | null): Promise<TagAudit> {
  const { browser, settings, signal } = visit;
  return browser.run<TagOrder, TagAudit>({
    entry: siblingModule(import.meta.url, '../browser-tasks/tag-audit'),
    input: { url, earlier: plan?.earlier ?? [], robots: plan?.robots ?? null, ...watchOptions(settings) },
    timeoutSeconds: jobSeconds(settings).home,
    signal,
  });
}

async function takeTurn(visit: Visit, walk: SampleWalk, url: string, plan: SamplePlan): Promise<PageTags[]> {
  const { browser, settings, signal, clock } = visit;
  const lookAt = (urls: string[]): Promise<SampledPage[]> =>
    browser.run<SampleOrder, SampledPage[]>({
      entry: siblingModule(import.meta.url, '../browser-tasks/tag-sample'),
      input: { url, urls, robots: plan.robots, gapMs: plan.gapMs, ...watchOptions(settings) },
      timeoutSeconds: jobSeconds(settings).step,
      signal,
    });
  const endsAt = clock.now() + TURN_SECONDS * 1000;
  while (!walk.isOver) {
    if (clock.now() >= endsAt) {
      await visit.keepNote(walk.toNote());
      throw new NotDone(0);
    }
    await walk.step(lookAt, () => clock.now());
    // The scanner's own deadline is no fault of a page's.
    signal.throwIfAborted();
  }
  return walk.pages;
}

/** Looks at a page, and at its site's sample if `needsSample` says so. A long sample takes several visits. */
export async function observe(
  visit: Visit,
  url: string,
  plan: SamplePlan | null,
  needsSample: (home: PageTags) => boolean,
): Promise<TagAudit & { sample: PageTags[] | null }> {
  const resumed = plan && SampleWalk.resume(visit.note, url);
  if (resumed) {
    const sample = await takeTurn(visit, resumed, url, plan);
    // Its log and picture are too large for a note.
    return { ...(await lookAtHome(visit, url, plan)), sample };
  }
  const audit = await lookAtHome(visit, url, plan);
  if (plan === null || !needsSample(audit.home)) return { ...audit, sample: null };
  const { variants, size } = plan;
  const walk = SampleWalk.start(url, audit.landing, [...variants, ...audit.links], size + variants.length);
  return { ...audit, sample: await takeTurn(visit, walk, url, plan) };
}
