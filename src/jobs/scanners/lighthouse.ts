import type { DeviceAudit, DeviceValues } from '../../analysis/lighthouse-report.ts';
import { type Facts, rowWrite } from '../../core/finding.ts';
import { domainPageMetrics } from '../../datasources/tables/audits.ts';
import { siblingModule } from '../../datasources/threads.ts';
import { changed, type Device } from '../../model/findings.ts';
import type { AuditOrder } from '../browser-tasks/lighthouse-audit.ts';
import { homePage } from '../fetching/reach.ts';
import type { Scanner, Visit } from '../scanner.ts';

type Prefix = Lowercase<Device>;
type Columns<P extends Prefix> = { [Name in keyof DeviceValues as `${P}_${Name}`]: DeviceValues[Name] };

const PREFIXES = ['mobile', 'desktop'] as const;
const CATEGORIES = ['performance', 'accessibility', 'best_practices', 'seo'] as const;

function audit({ browser, settings, signal }: Visit, url: string, device: Device): Promise<DeviceAudit> {
  return browser.run<AuditOrder, DeviceAudit>({
    entry: siblingModule(import.meta.url, '../browser-tasks/lighthouse-audit'),
    input: { url, device, userAgent: settings.userAgent },
    timeoutSeconds: settings.lighthouseTimeoutSeconds,
    signal,
  });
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
  description:
    'Audits the home page with Lighthouse, as a phone and as a desktop: scores, timings and suggestions.',
  lane: 'browser',
  needs: ['probe'],
  floorHours: 24,
  untrackedHours: null,
  timeoutSeconds: 600,

  unavailable: ({ browser }) => browser.unavailable(),

  async run(visit) {
    const { url } = await homePage(visit);
    const mobile = await audit(visit, url, 'MOBILE');
    const desktop = await audit(visit, url, 'DESKTOP');
    const facts: Facts<'lighthouse'> = {
      lighthouse_version: mobile.version,
      lighthouse_url: url,
      ...columnsOf('mobile', mobile),
      ...columnsOf('desktop', desktop),
      color_contrast_issues: worse(mobile.contrastIssues, desktop.contrastIssues),
      form_accessibility_issues: worse(mobile.formIssues, desktop.formIssues),
    };
    const metrics = {
      ...facts,
      lighthouse_fetch_time: new Date(visit.clock.now()),
      mobile_request_breakdown: mobile.requests ?? [],
      desktop_request_breakdown: desktop.requests ?? [],
    };
    return {
      facts,
      rows: (_, at) => [
        rowWrite(domainPageMetrics, { domain: visit.domain.name, url, scan_date: at }, metrics),
      ],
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

  searchValues: ({ mobile_performance_score }) => ({ mobile_performance_score }),
};

export default lighthouse;
