import type { AuditFragment, AuditsFragment, ScanReportQuery } from './generated/operations.ts';
import { type Line, section } from './report-section.ts';

type Crawl = NonNullable<NonNullable<ScanReportQuery['scan']>['domain']['crawl']>;

const milliseconds = (value: number | null): string | null =>
  value === null ? null : `${Math.round(value)} ms`;
const kilobytes = (bytes: number | null): string | null =>
  bytes === null ? null : `${(bytes / 1000).toFixed(1)} kB`;

function lighthouseLines(audit: AuditFragment): Line[] {
  return [
    ['Performance', audit.performanceScore],
    ['Accessibility', audit.accessibilityScore],
    ['Best practices', audit.bestPracticesScore],
    ['SEO', audit.seoScore],
    ['Largest paint', milliseconds(audit.largestContentfulPaintMs)],
    ['Top fixes', audit.performanceSuggestions],
  ];
}

function tagLines(health: NonNullable<AuditsFragment['tagHealth']>): Line[] {
  return [
    ['Pages seen', health.scannedUrls.length],
    ['Consent banner', health.consentBanner ?? 'none'],
    ['In doubt', health.doubt],
    ['Tags', health.tags.map(({ vendor, tagId, state }) => `${vendor}${tagId ? ` ${tagId}` : ''}: ${state}`)],
    ['Problems', health.problems.map(({ code, message }) => `${code}: ${message}`)],
  ];
}

function carbonLines(audit: NonNullable<AuditsFragment['carbon']>): Line[] {
  return [
    ['Rating', audit.rating],
    ['CO2e for a view', `${audit.co2Grams.toPrecision(3)} g`],
    ['Transferred', kilobytes(audit.transferBytes)],
    ['Requests', audit.requestCount],
    ['Green hosting', audit.greenHosting === false ? 'no evidence' : audit.greenHosting],
  ];
}

function webPageTestLines(result: NonNullable<AuditsFragment['webPageTest']>): Line[] {
  return [
    ['Load time', milliseconds(result.loadTimeMs)],
    ['First byte', milliseconds(result.timeToFirstByteMs)],
    ['Speed index', milliseconds(result.speedIndexMs)],
    ['Result', result.resultUrl],
  ];
}

export function crawlLines(crawl: Crawl): Line[] {
  const listed = crawl.brokenLinks.nodes.map(
    ({ url, statusCode, reason }) => `${url}: ${statusCode ?? reason}`,
  );
  const unlisted = crawl.brokenLinkCount - listed.length;
  return [
    ['Pages', crawl.pageCount + (crawl.isPartial ? ` (partial: ${crawl.gaps.join(', ')})` : '')],
    ['Broken links', unlisted > 0 ? [...listed, `and ${unlisted} more`] : listed],
    ['Unchecked links', crawl.uncheckedLinkCount],
    ['Images without alt', crawl.imagesWithoutAltCount],
    ['Duplicate titles', crawl.duplicateTitleCount],
    ['Duplicate descriptions', crawl.duplicateDescriptionCount],
  ];
}

/** Those that a domain and a page both have. */
export function auditSections(audits: AuditsFragment, scanStart: string): (string | null)[] {
  const { mobile, desktop, tagHealth, carbon, webPageTest } = audits;
  return [
    mobile && section('Lighthouse, mobile', mobile.fetchedAt, scanStart, lighthouseLines(mobile)),
    desktop && section('Lighthouse, desktop', desktop.fetchedAt, scanStart, lighthouseLines(desktop)),
    tagHealth && section('Tag health', tagHealth.fetchedAt, scanStart, tagLines(tagHealth)),
    carbon && section('Carbon', carbon.foundAt, scanStart, carbonLines(carbon)),
    webPageTest && section('WebPageTest', webPageTest.fetchedAt, scanStart, webPageTestLines(webPageTest)),
  ];
}
