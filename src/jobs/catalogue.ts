import { SetupError } from '../model/errors.ts';
import { LANES, withNeeds } from '../model/scan.ts';
import type { Settings } from '../model/settings.ts';
import { loadFolder } from './load-folder.ts';
import type { Scanner } from './scanner.ts';

function refuseOthers(variable: string, hours: Map<string, number>, allowed: Scanner[]): void {
  const names: string[] = allowed.map(({ name }) => name);
  const other = hours.keys().find((name) => !names.includes(name));
  if (other !== undefined)
    throw new SetupError(`${variable} names ${other}, but takes only ${names.join(', ')}.`);
}

/** Loads each file of `scanners/`, with the operator's intervals: by lane, and each after what it needs. */
export async function loadScanners(settings: Settings): Promise<Scanner[]> {
  const { floorHours, untrackedHours } = settings;
  const scanners = await loadFolder<Scanner>('scanners');

  refuseOthers('BLUEFROG_FLOOR_HOURS', floorHours, scanners);
  refuseOthers(
    'BLUEFROG_UNTRACKED_HOURS',
    untrackedHours,
    scanners.filter(({ lane }) => lane === 'light'),
  );
  const depthOf = (scanner: Scanner): number => withNeeds(scanners, [scanner.name]).length;
  return scanners
    .map((scanner) => ({ ...scanner, ...scanner.tuned?.(settings) }))
    .map((scanner) => ({
      ...scanner,
      floorHours: floorHours.get(scanner.name) ?? scanner.floorHours,
      untrackedHours: untrackedHours.get(scanner.name) ?? scanner.untrackedHours,
      startsUntracked: untrackedHours.has(scanner.name),
    }))
    .sort((a, b) => LANES.indexOf(a.lane) - LANES.indexOf(b.lane) || depthOf(a) - depthOf(b));
}
