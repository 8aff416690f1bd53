import { readFileSync } from 'node:fs';
import { createRequire, findPackageJSON } from 'node:module';
import type { CarbonEstimate } from '../model/carbon.ts';

/** As much of the package as is used here. It ships no types. */
interface Library {
  co2: new (options: { model: 'swd'; version: 4; rating: true }) => {
    perByte(bytes: number, isGreen: boolean): { total: number; rating: string } | 0;
  };
}

const PACKAGE = '@tgwf/co2';
let modelVersion: string | undefined;

function packageVersion(): string {
  const manifest = readFileSync(findPackageJSON(PACKAGE, import.meta.url) ?? '', 'utf8');
  return (JSON.parse(manifest) as { version: string }).version;
}

/** One first view by the Sustainable Web Design model, version 4, on the world's average grid. */
export function estimateCarbon(transferBytes: number, isGreen: boolean): CarbonEstimate {
  const { co2 } = createRequire(import.meta.url)(PACKAGE) as Library;
  const result = new co2({ model: 'swd', version: 4, rating: true }).perByte(transferBytes, isGreen);
  // For no bytes it gives a bare 0.
  const { total, rating } = result || { total: 0, rating: 'A+' };
  modelVersion ??= packageVersion();
  return { co2Grams: total, rating, model: 'swd-v4', modelVersion };
}
