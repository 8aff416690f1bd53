import type { DeviceAudit, DeviceValues } from '../../analysis/lighthouse-report.ts';
import { type Facts, rowWrite } from '../../core/finding.ts';
import { domainPageMetrics } from '../../datasources/tables/audits.ts';
import { siblingModule } from '../../datasources/threads.ts';
import { changed, type Device } from '../../model/findings.ts';
import type { AuditOrder, AuditOutput } from '../browser-tasks/lighthouse-audit.ts';
import { auditUrl } from '../fetching/audit-url.ts';
import { medianRun } from '../lighthouse/median-run.ts';
import type { Scanner, Visit } from '../scanner.ts';

type Prefix = Lowercase<Device>;
type Columns<P extends Prefix> = { [Name in keyof DeviceValues as `${P}_${Name}`]: DeviceValues[Name] };

const PREFIXES = ['mobile', 'desktop'] as const;
const CATEGORIES = ['performance', 'accessibility', 'best_practices', 'seo'] as const;
/** For the page's own fetch, and the pacing of each run. */
const MARGIN_SECONDS = 120;

function audit(
  { browser, settings, signal }: Visit,
  url: string,
  device: Device,
): Promise<AuditOutput & { runCount: number }> {
  return medianRun(settings.lighthouseRuns, () =>
    browser.run<AuditOrder, AuditOutput>({
      entry: siblingModule(import.meta.url, '../browser-tasks/lighthouse-audit'),
      input: { url, device, userAgent: settings.userAgent, paintSeconds: settings.browser.pageLoadSeconds },
      timeoutSeconds: settings.lighthouseTimeoutSeconds,
      signal,
    }),
  );
}

function columnsOf<P extends Prefix>(prefix: P, { values }: DeviceAudit): Columns<P> {
  const entries = Object.entries(values).map(([name, value]: [string, unknown]) => [
    `${prefix}_${name}`,
    value,
  ]);
  return Object.fromEntries(entries) as Columns<P>;
}

/** Both devices mostly see the same elements, so a sum would count them twice. */
function worse(a: number | null, b: number | null): number | null {
  return a === null || b === null ? (a ?? b) : Math.max(a, b);
}

const lighthouse: Scanner<'lighthouse'> = {
  name: 'lighthouse',
  description: 'Audits a page with Lighthouse, as a phone and as a desktop: scores, timings and suggestions.',
  lane: 'browser',
  needs: ['probe'],
  takesPages: true,
  floorHours: 24,
  untrackedHours: null,
  timeoutSeconds: 600,

  tuned: ({ lighthouseRuns, lighthouseTimeoutSeconds }) => ({
    timeoutSeconds: PREFIXES.length * lighthouseRuns * lighthouseTimeoutSeconds + MARGIN_SECONDS,
  }),

  unavailable: ({ browser }) => browser.unavailable(),

  async run(visit) {
    const url = await auditUrl(visit);
    const mobile = await audit(visit, url, 'MOBILE');
    const desktop = await audit(visit, url, 'DESKTOP');
    const metrics = {
      lighthouse_version: mobile.version,
      lighthouse_url: url,
      ...columnsOf('mobile', mobile),
      ...columnsOf('desktop', desktop),
      color_contrast_issues: worse(mobile.contrastIssues, desktop.contrastIssues),
      form_accessibility_issues: worse(mobile.formIssues, desktop.formIssues),
      mobile_request_breakdown: mobile.requests ?? [],
      desktop_request_breakdown: desktop.requests ?? [],
    };
    const facts = {
      ...metrics,
      mobile_suggestions: mobile.suggestions,
      desktop_suggestions: desktop.suggestions,
      mobile_run_count: mobile.runCount,
      desktop_run_count: desktop.runCount,
      mobile_report_file: visit.fileName('mobile.html'),
      desktop_report_file: visit.fileName('desktop.html'),
    } satisfies Facts<'lighthouse'>;
    const row = { ...metrics, lighthouse_fetch_time: new Date(visit.clock.now()) };
    return {
      facts,
      files: [
        { name: facts.mobile_report_file, bytes: mobile.html },
        { name: facts.desktop_report_file, bytes: desktop.html },
      ],
      rows: (_, at) => [rowWrite(domainPageMetrics, { domain: visit.domain.name, url, scan_date: at }, row)],
    };
  },

  changes: (previous, current) =>
    PREFIXES.flatMap((device) =>
      CATEGORIES.flatMap((category) => {
        const column = `${device}_${category}_score` as const;
        // A score that is not known has not moved.
        if (previous[column] === null || current[column] === null) return [];
        const subject = `${device} ${category.replace('_', '-')}`;
        return changed('lighthouse-score', previous[column], current[column], subject);
      }),
    ),

  figures: (facts) => ({
    MOBILE_PERFORMANCE_SCORE: facts.mobile_performance_score,
    MOBILE_ACCESSIBILITY_SCORE: facts.mobile_accessibility_score,
    MOBILE_BEST_PRACTICES_SCORE: facts.mobile_best_practices_score,
    MOBILE_SEO_SCORE: facts.mobile_seo_score,
    MOBILE_LARGEST_CONTENTFUL_PAINT_MS: facts.mobile_largest_contentful_paint,
    MOBILE_TOTAL_BLOCKING_TIME_MS: facts.mobile_total_blocking_time,
    MOBILE_CUMULATIVE_LAYOUT_SHIFT: facts.mobile_cumulative_layout_shift,
    DESKTOP_PERFORMANCE_SCORE: facts.desktop_performance_score,
    DESKTOP_ACCESSIBILITY_SCORE: facts.desktop_accessibility_score,
    DESKTOP_BEST_PRACTICES_SCORE: facts.desktop_best_practices_score,
    DESKTOP_SEO_SCORE: facts.desktop_seo_score,
    DESKTOP_LARGEST_CONTENTFUL_PAINT_MS: facts.desktop_largest_contentful_paint,
    DESKTOP_TOTAL_BLOCKING_TIME_MS: facts.desktop_total_blocking_time,
    DESKTOP_CUMULATIVE_LAYOUT_SHIFT: facts.desktop_cumulative_layout_shift,
  }),

  searchValues: (facts) => ({
    mobile_performance_score: facts.mobile_performance_score,
    mobile_accessibility_score: facts.mobile_accessibility_score,
    mobile_best_practices_score: facts.mobile_best_practices_score,
    mobile_seo_score: facts.mobile_seo_score,
    desktop_performance_score: facts.desktop_performance_score,
    desktop_accessibility_score: facts.desktop_accessibility_score,
    desktop_best_practices_score: facts.desktop_best_practices_score,
    desktop_seo_score: facts.desktop_seo_score,
  }),
};

export default lighthouse;
