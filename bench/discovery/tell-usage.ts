// Loaded before the measured command. The kernel's own peak misses nothing that sampling would.
import type { Usage } from './usage.ts';

process.once('exit', () => {
  const { maxRSS, userCPUTime, systemCPUTime } = process.resourceUsage();
  process.send?.({ peakMb: maxRSS / 1024, cpuSeconds: (userCPUTime + systemCPUTime) / 1e6 } satisfies Usage);
});
