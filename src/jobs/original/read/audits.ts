import { rowWrite } from '../../../core/finding.ts';
import { carbonAudits, domainPageMetrics } from '../../../datasources/tables/audits.ts';
import { columnsOwnedBy } from '../../../datasources/tables/table.ts';
import { type Cargo, isEmpty, known } from '../cargo.ts';
import { FAILURE, type OldRow, parsed } from '../old-row.ts';
import { sameColumns, withoutDefaults } from './columns.ts';
import { pageOf, timeOf } from './history-key.ts';
import { readLighthouse } from './lighthouse.ts';

/** A home page's Lighthouse audit joins the domain's history. The rest has no like in our sections. */
export function readPageMetrics(row: OldRow): Cargo | null {
  const { domain, url, isHome } = pageOf(row);
  const scannedAt = timeOf(row, 'scan_date');
  const audit = readLighthouse(row, url, scannedAt);
  const read = (owner: string): Record<string, unknown> =>
    sameColumns(row, domainPageMetrics, columnsOwnedBy(domainPageMetrics, owner));
  const crawled = read('crawl');
  const measured = {
    // Without a reply, its counts are defaults.
    ...(crawled.status_code ? crawled : withoutDefaults(row, crawled)),
    ...withoutDefaults(row, read('webpagetest')),
  };
  const values = { ...audit?.facts, ...measured };
  if (isEmpty(values)) return null;
  const data = isHome ? measured : { ...values, lighthouse_fetch_time: audit?.at.toISOString() };
  return {
    domain,
    sections: audit && isHome ? [audit] : [],
    rows: [rowWrite(domainPageMetrics, { domain: domain.name, url, scan_date: scannedAt }, values)],
    toolResults: isEmpty(data) ? [] : [{ url, tool: 'original-page-metrics', scannedAt, data }],
  };
}

/** The original weighed only the HTML, so its figures cannot stand beside ours in `carbon`. */
export function readCarbon(row: OldRow): Cargo | null {
  const { domain, url } = pageOf(row);
  const scannedAt = timeOf(row, 'scan_date');
  const data = known({ bytes: row.int('bytes'), co2: row.number('co2') });
  if (!data.bytes) return row.leave('bytes', FAILURE);
  return {
    domain,
    rows: [rowWrite(carbonAudits, { domain: domain.name, url, scan_date: scannedAt }, data)],
    toolResults: [{ url, tool: 'original-carbon', scannedAt, data }],
  };
}

export function readToolResult(row: OldRow): Cargo | null {
  const { url } = pageOf(row);
  const scannedAt = timeOf(row, 'scan_date');
  const data = row.object('data');
  if (Object.keys(data).every((name) => name === 'error')) return row.leave('data', FAILURE);
  const numbers = Object.entries(data)
    .map(([name, value]) => [name, parsed(value)] as const)
    .filter((entry): entry is [string, number] => Number.isFinite(entry[1]));
  const tool = row.raw('tool_name') || 'original';
  return { toolResults: [{ url, tool, scannedAt, data, numbers: Object.fromEntries(numbers) }] };
}
