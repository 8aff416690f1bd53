import type { Facts } from '../../core/finding.ts';
import type { analyticsTagHealth } from '../../datasources/tables/audits.ts';
import type { Values } from '../../datasources/tables/table.ts';
import type { TagIdentity, TagVerdicts } from '../../model/tags.ts';
import type { Journey } from '../fetching/page-fetcher.ts';
import { problemOf } from '../fetching/reach.ts';

/** Vendor to its ids. */
function idsByVendor(tags: TagIdentity[]): [string, { ids: string[] }][] {
  const groups = Map.groupBy(tags, ({ vendor }) => vendor);
  return [...groups].map(([vendor, own]) => [vendor, { ids: own.flatMap(({ tagId }) => tagId ?? []) }]);
}

function asJsonMap(entries: [string, object][]): Record<string, string> {
  return Object.fromEntries(entries.map(([key, value]) => [key, JSON.stringify(value)]));
}

export function foundAnalytics(tags: TagIdentity[]): Record<string, string> {
  return asJsonMap(idsByVendor(tags));
}

function complianceStatus({ tags, problems, doubt }: TagVerdicts): string {
  if (problems.length > 0) return 'problems';
  if (doubt !== null) return 'partial';
  return tags.length > 0 ? 'found' : 'missing';
}

function variantResult(journey: Journey): object {
  const { page, hops } = journey;
  const problem = problemOf(journey);
  return problem
    ? { error: problem.message }
    : { status: page?.status, final_url: page?.url, chain: hops.map(({ url }) => url) };
}

/** An audit as a row of `analytics_tag_health`. */
export function healthRow(
  facts: Facts<'tags'>,
  verdicts: TagVerdicts,
  variants: Journey[],
): Values<typeof analyticsTagHealth> {
  const pages = facts.tag_pages;
  return {
    working_variants: variants.filter((journey) => problemOf(journey) === null).map(({ url }) => url),
    scanned_urls: pages.filter(({ failure }) => failure === null).map(({ url }) => url),
    found_analytics: facts.found_analytics,
    page_results: asJsonMap(
      pages.map(({ url, failure, tags }) => [
        url,
        failure ? { error: failure } : Object.fromEntries(idsByVendor(tags)),
      ]),
    ),
    variant_results: asJsonMap(variants.map((journey) => [journey.url, variantResult(journey)])),
    compliance_status: complianceStatus(verdicts),
    screenshot_paths: facts.tag_banner_path ? { [verdicts.url]: facts.tag_banner_path } : {},
    network_log: facts.tag_requests,
  };
}
