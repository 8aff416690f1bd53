import type { Scan, ScanStep } from '../model/scan.ts';

/** How many of a user's newest scans are looked through. */
export const SCANS_FOR_TESTS = 500;

export interface ProfileTest extends ScanStep {
  id: string;
  scan: Scan;
}

/** Each scanner's first finished step among scans that are listed newest first. */
export function latestTests(scans: readonly Scan[]): ProfileTest[] {
  const latest = new Map<string, ProfileTest>();
  for (const scan of scans) {
    for (const step of scan.steps) {
      if (step.state === 'FINISHED' && !latest.has(step.scanner))
        latest.set(step.scanner, { ...step, id: `${scan.id}:${step.scanner}`, scan });
    }
  }
  return [...latest.values()];
}
