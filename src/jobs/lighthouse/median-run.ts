import type { DeviceAudit } from '../../analysis/lighthouse-report.ts';
import { ScanFailure } from '../../model/outcome.ts';

/** Lighthouse's own rule: the run nearest to the medians of first paint and time to interactive. */
async function pick<Run extends DeviceAudit>(runs: Run[]): Promise<Run | undefined> {
  if (runs.length < 2) return runs[0];
  // This file imports nothing else of Lighthouse.
  const { computeMedianRun } = await import('lighthouse/core/lib/median-run.js');
  const timed = runs.flatMap((run) => {
    const { first_contentful_paint: paint, interactive } = run.values;
    if (!paint || !interactive) return [];
    const audits = {
      'first-contentful-paint': { numericValue: paint },
      interactive: { numericValue: interactive },
    };
    return { run, audits };
  });
  return timed.length > 0 ? computeMedianRun(timed).run : runs[0];
}

/** Audits `count` times, and gives the median of those that succeeded. If none did, the last failure is thrown. */
export async function medianRun<Run extends DeviceAudit>(
  count: number,
  audit: () => Promise<Run>,
): Promise<Run & { runCount: number }> {
  const runs: Run[] = [];
  let failure: unknown;
  for (let attempt = 0; attempt < count; attempt++) {
    try {
      runs.push(await audit());
    } catch (error) {
      // A site that has turned us away is not asked again.
      if (!(error instanceof ScanFailure) || error.outcome !== 'FAILED') throw error;
      failure = error;
    }
  }
  const median = await pick(runs);
  if (median === undefined) throw failure;
  return { ...median, runCount: runs.length };
}
