import { webUrl } from '../../../analysis/tidy.ts';
import { domainsProcessed } from '../../../datasources/tables/domains-processed.ts';
import { isEmpty, known, type Section } from '../cargo.ts';
import type { OldRow } from '../old-row.ts';
import { sameColumns, withoutDefaults } from './columns.ts';

const SCORES = ['performance', 'accessibility', 'best_practices', 'seo'].map((name) => `${name}_score`);
const TIMES = [
  'first_contentful_paint',
  'largest_contentful_paint',
  'interactive',
  'speed_index',
  'timing_total',
];
/** 0 is a real, and the best, value of these. */
const PENALTIES = ['total_blocking_time', 'cumulative_layout_shift'];
const SUGGESTIONS = ['performance', 'accessibility', 'seo'].map((name) => `${name}_suggestions`);

function readDevice(row: OldRow, device: string): Record<string, unknown> {
  const named = (names: string[]): string[] => names.map((name) => `${device}_${name}`);
  const read = (names: string[]): Record<string, unknown> => sameColumns(row, domainsProcessed, named(names));
  const given = known(
    Object.fromEntries(named(SCORES).map((column) => [column, row.number(column, 0, 100)])),
  );
  const scores = Object.entries(withoutDefaults(row, given)) as [string, number][];
  // The workers wrote 0 to 1 and the API 0 to 100, so a 1 is full marks unless a score beside it is higher.
  const isPercent = scores.some(([, score]) => score > 1);
  const scaled = (score: number): number => Math.round(score < 1 || !isPercent ? score * 100 : score);
  const times = withoutDefaults(row, read(TIMES));
  if (scores.length === 0 && isEmpty(times)) return {};
  return {
    ...Object.fromEntries(scores.map(([column, score]) => [column, scaled(score)])),
    ...times,
    ...(isEmpty(times) ? withoutDefaults(row, read(PENALTIES)) : read(PENALTIES)),
    ...read(SUGGESTIONS),
  };
}

/** The block that `domains_processed` and `domain_page_metrics` share. */
export function readLighthouse(row: OldRow, url: string, scannedAt?: Date): Section | null {
  const measured = { ...readDevice(row, 'desktop'), ...readDevice(row, 'mobile') };
  if (isEmpty(measured)) return null;
  const at = row.date('lighthouse_fetch_time') ?? scannedAt ?? row.writtenAt(...Object.keys(measured));
  const facts = known({
    ...measured,
    lighthouse_fetch_time: at,
    lighthouse_version: row.text('lighthouse_version'),
    lighthouse_url: webUrl(row.text('lighthouse_url'))?.href ?? url,
  });
  return { owner: 'lighthouse', at, facts };
}
