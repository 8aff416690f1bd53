import { constants, type PerformanceEntry, PerformanceObserver } from 'node:perf_hooks';
import { getHeapSpaceStatistics, setFlagsFromString } from 'node:v8';

/** Of each half of the young generation. V8 would go on to 64 MB, which makes nothing here faster. */
const YOUNG_BYTES = 16 * 2 ** 20;
/** Full collections closer than this cost more time than the memory that they save is worth. */
const BUSY_COLLECTION_MS = 8000;

function youngCapacity(): number {
  const space = getHeapSpaceStatistics().find(({ space_name: name }) => name === 'new_space');
  return space ? space.space_used_size + space.space_available_size : 0;
}

/** V8's maximum is fixed before our code runs, so the growth is stopped instead, until it has shrunk. */
function youngGrowthFlag(): string {
  return `--semi-space-growth-factor=${youngCapacity() > YOUNG_BYTES * 0.75 ? 1 : 2}`;
}

/** By default the old generation may grow to four times what is in use before it is collected. */
function oldGrowthFlag(msBetweenCollections: number): string {
  return `--heap-growing-percent=${msBetweenCollections < BUSY_COLLECTION_MS ? 100 : 50}`;
}

/** Keeps this process's heap near what it uses. V8 sizes it by the machine's memory. */
export function limitHeapGrowth(): void {
  setFlagsFromString(oldGrowthFlag(Infinity));
  // Flags hold for worker threads too, so their young generations start at full size.
  setFlagsFromString('--min-semi-space-size=8');

  let collectedAt = -Infinity;
  let youngFlag = '';
  new PerformanceObserver((list) => {
    if (youngFlag !== youngGrowthFlag()) setFlagsFromString((youngFlag = youngGrowthFlag()));
    for (const { detail, startTime } of list.getEntries() as (PerformanceEntry & {
      detail: { kind: number };
    })[]) {
      if (detail.kind !== constants.NODE_PERFORMANCE_GC_MAJOR) continue;
      setFlagsFromString(oldGrowthFlag(startTime - collectedAt));
      collectedAt = startTime;
    }
  }).observe({ entryTypes: ['gc'] });
}
