import type { ClientReport, ReportFigures } from '../../model/client-report.ts';
import { csvLine } from '../../model/csv.ts';

type Cell = number | string | null | undefined;

const CATEGORIES = {
  performance: 'performance',
  accessibility: 'accessibility',
  best_practices: 'bestPractices',
  seo: 'seo',
} as const;

const COLUMNS: Record<string, (figures: ReportFigures) => Cell> = {
  uptime_percent: ({ availability }) => availability.uptimePercent,
  up_seconds: ({ availability }) => availability.upSeconds,
  down_seconds: ({ availability }) => availability.downSeconds,
  unmeasured_seconds: ({ availability }) => availability.unmeasuredSeconds,
  ...Object.fromEntries(
    (['mobile', 'desktop'] as const).flatMap((device) =>
      Object.entries(CATEGORIES).flatMap(([name, category]): [string, (figures: ReportFigures) => Cell][] => [
        [`${device}_${name}`, (figures) => figures[device][category]?.value],
        [`${device}_${name}_change`, (figures) => figures[device][category]?.change],
      ]),
    ),
  ),
  co2_grams: (figures) => figures.co2Grams,
  transfer_bytes: (figures) => figures.transferBytes,
  incidents: (figures) => figures.incidentCount,
  top_fixes: ({ topFixes }) => topFixes.map(({ title }) => title).join(' | '),
};

/** Our own numbers stay numbers, although text that starts with a minus sign is made inert. */
function written(cell: Cell): string {
  return typeof cell === 'number' ? String(cell) : csvLine([cell ?? null]).slice(0, -'\r\n'.length);
}

/** A line for each site, and one for all. The byte order mark makes Excel read it as UTF-8. */
export function reportCsv(report: ClientReport): string {
  const range = [report.from.toISOString(), report.to.toISOString()];
  const line = (name: string, figures: ReportFigures & { group: string | null }): string =>
    `${[name, figures.group, ...range, ...Object.values(COLUMNS).map((cell) => cell(figures))].map(written).join()}\r\n`;
  return [
    '\ufeff',
    csvLine(['domain', 'group', 'from', 'to', ...Object.keys(COLUMNS)]),
    ...report.sites.map((site) => line(site.name, site)),
    line('All sites', report),
  ].join('');
}
