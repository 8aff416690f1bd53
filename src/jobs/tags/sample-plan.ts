import type { RobotsFile } from '../../analysis/robots.ts';
import { withoutWww } from '../../analysis/tidy.ts';
import { ScanFailure } from '../../model/outcome.ts';
import type { PageTags } from '../../model/tags.ts';
import type { Journey } from '../fetching/page-fetcher.ts';
import { problemOf } from '../fetching/reach.ts';
import type { Visit } from '../scanner.ts';
import { fetchRobots, policyAfter } from '../site/robots-policy.ts';

export interface SamplePlan {
  size: number;
  /** Other home pages that the site serves without redirecting. They do not count towards the size. */
  variants: string[];
  /** The pages of the last sample. */
  earlier: string[];
  robots: RobotsFile | null;
  /** Between the starts of two pages. */
  gapMs: number;
}

/** Null when robots.txt could not be read, which forbids everything. */
export async function planSample(
  visit: Visit,
  url: string,
  journeys: Journey[],
  earlier: PageTags[],
): Promise<SamplePlan | null> {
  const { samplePages: size } = visit.settings.tags;
  const { origin, hostname } = new URL(url);
  const robots = await fetchRobots(visit, origin, []).catch((error: unknown) => {
    if (error instanceof ScanFailure && !visit.signal.aborted) return policyAfter(error);
    throw error;
  });
  if (robots.objection(url)) return null;
  const homes = journeys.flatMap((journey) => (problemOf(journey) === null && journey.page?.url) || []);
  const variants = [...new Set(homes)].filter((home) => {
    const other = new URL(home);
    return other.origin !== origin && withoutWww(other.hostname) === withoutWww(hostname);
  });
  return {
    size,
    variants,
    earlier: earlier.filter(({ failure }) => failure === null).map((page) => page.url),
    robots: robots.file,
    gapMs: 1000 / visit.settings.siteRequestsPerSecond,
  };
}
