import { tidy, webUrl } from '../../../analysis/tidy.ts';
import { rowWrite } from '../../../core/finding.ts';
import { analyticsTagHealth } from '../../../datasources/tables/audits.ts';
import type { PageTags, Tag, TagIdentity } from '../../../model/tags.ts';
import { foundAnalytics } from '../../tags/health-row.ts';
import { isEmpty, known, type Reader } from '../cargo.ts';
import { FAILURE, isObject, type OldRow, parsed } from '../old-row.ts';
import { domainOf, timeOf } from './history-key.ts';

const DOUBT = 'The original Blue Frog looked for nine vendors, and did not watch whether their tags fire.';
const UNWATCHED = { untouched: null, accepted: null, rejected: null, usesConsentMode: false };
const MAX_PAGES = 250;

function identityOf(key: string, tagId: string | null): TagIdentity {
  if (key === 'google_tag_manager') return { vendor: 'gtm', tagId };
  if (key === 'google_analytics' && tagId)
    return { vendor: tagId.startsWith('UA-') ? 'universal-analytics' : 'ga4', tagId };
  return { vendor: key.replaceAll('_', '-'), tagId };
}

/** From a vendor to `true`, or to an object with `ids`. */
function tagsOf(vendors: Record<string, unknown>): TagIdentity[] {
  return Object.entries(vendors).flatMap(([key, given]) => {
    const value = parsed(given);
    if (value !== true && !isObject(value)) return [];
    const ids: unknown[] = isObject(value) && Array.isArray(value.ids) ? value.ids : [];
    const texts = ids.flatMap((id) => tidy(String(id), 100) ?? []);
    // Its pattern for GA4 also took words such as G-FORCE.
    const real = [...new Set(texts.filter((id) => !id.startsWith('G-') || /^G-[A-Z\d]{8,12}$/.test(id)))];
    if (texts.length === 0) return identityOf(key, null);
    return real.map((id) => identityOf(key, id));
  });
}

/** From a URL to its result, without the URLs that failed. */
function resultsOf(row: OldRow, column: string): [string, Record<string, unknown>][] {
  return Object.entries(row.object(column)).flatMap(([url, given]): [string, Record<string, unknown>][] => {
    const result = parsed(given);
    return isObject(result) && !('error' in result) ? [[url, result]] : (row.leave(column, FAILURE) ?? []);
  });
}

const asMap = (results: [string, object][]): Record<string, string> =>
  Object.fromEntries(results.map(([url, result]) => [url, JSON.stringify(result)]));

export const readTagHealth: Reader = async (row, source) => {
  const [working, scanned] = [row.list('working_variants'), row.list('scanned_urls', ',', MAX_PAGES)];
  const [pageResults, variants] = [resultsOf(row, 'page_results'), resultsOf(row, 'variant_results')];
  const found = tagsOf(row.object('found_analytics'));
  const seen = known({
    working_variants: working,
    scanned_urls: scanned,
    found_analytics: foundAnalytics(found),
    page_results: asMap(pageResults),
    compliance_status: row.text('compliance_status'),
  });
  if (isEmpty(seen)) return null;
  const domain = await domainOf(row, [...working, ...scanned, ...variants.map(([url]) => url)], source);
  const at = timeOf(row, 'scan_date');
  const url = webUrl(scanned[0] ?? working[0])?.href ?? `https://${domain.name}/`;

  const looks = pageResults.slice(0, MAX_PAGES).map(([page, vendors]) => [page, tagsOf(vendors)] as const);
  const pages = (looks.length > 0 ? looks : [[url, found] as const]).map(([page, tags]): PageTags => ({
    ...{ url: page, failure: null, doubt: DOUBT, banner: null },
    tags: tags.map((tag) => ({ ...tag, ...UNWATCHED, pageViews: 0 })),
  }));
  const tags = found.map((tag): Tag => {
    const having = pages.filter((page) =>
      page.tags.some(({ vendor, tagId }) => vendor === tag.vendor && tagId === tag.tagId),
    );
    const where = { url: having[0]?.url ?? url, pageCount: Math.max(1, having.length) };
    return { ...tag, ...UNWATCHED, state: 'DECLARED', ...where };
  });
  const facts = {
    found_analytics: foundAnalytics(found),
    tag_verdicts: { tags, problems: [], url, doubt: DOUBT },
    tag_pages: pages,
  };
  const values = { ...seen, variant_results: asMap(variants) };
  return {
    domain,
    sections: [{ owner: 'tags', at, facts }],
    rows: [rowWrite(analyticsTagHealth, { domain: domain.name, scan_date: at }, values)],
  };
};
