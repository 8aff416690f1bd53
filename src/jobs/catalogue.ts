import { readdir } from 'node:fs/promises';
import { extname } from 'node:path';
import { SetupError } from '../model/errors.ts';
import { LANES, withNeeds } from '../model/scan.ts';
import type { Settings } from '../model/settings.ts';
import type { Scanner } from './scanner.ts';

/** Loads each file of `scanners/`, with the operator's floors: by lane, and each after what it needs. */
export async function loadScanners({ floorHours }: Pick<Settings, 'floorHours'>): Promise<Scanner[]> {
  const folder = new URL('./scanners/', import.meta.url);
  const files = (await readdir(folder)).filter((file) => extname(file) === extname(import.meta.url)).sort();
  const modules = files.map((file) => import(new URL(file, folder).href) as Promise<{ default: Scanner }>);
  const scanners = (await Promise.all(modules)).map((module) => module.default);

  const names: string[] = scanners.map(({ name }) => name);
  const unknown = [...floorHours.keys()].find((name) => !names.includes(name));
  if (unknown !== undefined) {
    throw new SetupError(`BLUEFROG_FLOOR_HOURS names ${unknown}, but the scanners are ${names.join(', ')}.`);
  }
  const depthOf = (scanner: Scanner): number => withNeeds(scanners, [scanner.name]).length;
  return scanners
    .map((scanner) => ({ ...scanner, floorHours: floorHours.get(scanner.name) ?? scanner.floorHours }))
    .sort((a, b) => LANES.indexOf(a.lane) - LANES.indexOf(b.lane) || depthOf(a) - depthOf(b));
}
