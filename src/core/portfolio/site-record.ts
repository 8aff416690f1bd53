import { getRow, rowsOf } from '../../datasources/store/rows.ts';
import type { Store } from '../../datasources/store/store.ts';
import { auditFigures, auditSnapshots, statusSpans } from '../../datasources/tables/history.ts';
import type { Viewer } from '../../model/account.ts';
import { holdMs, monthStart, type StatusSpan, uptimeOf } from '../../model/availability.ts';
import type { Fix, ReportFigures } from '../../model/client-report.ts';
import type { Device } from '../../model/findings.ts';
import type { Metric } from '../../model/metrics.ts';
import { eachScore, type Scores } from '../../model/portfolio.ts';
import type { ExpectedTags } from '../expected-tags.ts';
import { yearsOf } from '../history.ts';
import { type Audit, mean } from './figures.ts';
import { fixesOf } from './fixes.ts';
import type { TrackedRow } from './sites.ts';

export interface Period {
  from: number;
  to: number;
}

export interface SiteRecord extends Omit<ReportFigures, 'incidentCount' | 'topFixes'> {
  fixes: Fix[];
}

async function spansOf(
  store: Store,
  { name, tracked_at }: TrackedRow,
  { from, to }: Period,
): Promise<StatusSpan[]> {
  // A span is extended only within its month, so no earlier one reaches into the period.
  const earliest = monthStart(from - holdMs());
  const spans: StatusSpan[] = [];
  for (const year of yearsOf(earliest, to)) {
    for await (const row of rowsOf(
      store,
      statusSpans,
      { domain: name, year },
      { started_at: new Date(earliest - 1) },
    )) {
      if (row.started_at.getTime() >= to) break;
      // Time that was measured before the viewer came would tell them that someone else tracks the site.
      const start = Math.max(row.started_at.getTime(), Number(tracked_at));
      spans.push({ status: row.status, from: start, until: Number(row.holds_until) });
    }
  }
  return spans;
}

async function auditsOf(
  store: Store,
  target: string,
  scanner: string,
  { from, to }: Period,
): Promise<Audit[]> {
  const audits: Audit[] = [];
  for (const year of yearsOf(from, to)) {
    for await (const audit of rowsOf(
      store,
      auditFigures,
      { target, scanner, year },
      { at: new Date(from - 1) },
    )) {
      if (audit.at.getTime() >= to) break;
      audits.push(audit);
    }
  }
  return audits;
}

function valuesOf(audits: Audit[], metric: Metric): number[] {
  return audits.flatMap(({ figures }) => figures[metric] ?? []);
}

function scoresOf(device: Device, audits: Audit[]): Scores {
  return eachScore((category) => {
    const values = valuesOf(audits, `${device}_${category}_SCORE`);
    const value = mean(values, 1);
    const change = values.length > 1 ? (values.at(-1) ?? 0) - (values[0] ?? 0) : null;
    return value === null ? null : { value, change };
  });
}

/** What was measured of a site within a period. Its fixes are those of the period's last audits. */
export async function recordOf(
  { store, expectedTags }: { store: Store; expectedTags: ExpectedTags },
  viewer: Viewer,
  site: TrackedRow,
  period: Period,
): Promise<SiteRecord> {
  const { name } = site;
  const [spans, lighthouse, carbon, tags] = await Promise.all([
    spansOf(store, site, period),
    auditsOf(store, name, 'lighthouse', period),
    auditsOf(store, name, 'carbon', period),
    auditsOf(store, name, 'tags', period),
  ]);
  const [lastLighthouse, lastTags] = [lighthouse.at(-1), tags.at(-1)];
  const suggested =
    lastLighthouse && (await getRow(store, auditSnapshots, lastLighthouse, ['mobile_suggestions']));
  const verdicts =
    lastTags && (await getRow(store, auditSnapshots, lastTags, ['tag_verdicts']))?.tag_verdicts;
  const [tagProblems = []] = verdicts
    ? await expectedTags.problems(viewer, [{ targetId: name, verdicts }])
    : [];
  return {
    availability: uptimeOf(spans, period.from, period.to),
    mobile: scoresOf('MOBILE', lighthouse),
    desktop: scoresOf('DESKTOP', lighthouse),
    co2Grams: mean(valuesOf(carbon, 'CARBON_CO2_GRAMS'), 4),
    transferBytes: mean(valuesOf(carbon, 'CARBON_TRANSFER_BYTES'), 0),
    fixes: fixesOf(name, suggested?.mobile_suggestions ?? [], tagProblems),
  };
}
