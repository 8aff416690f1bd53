import { execFile } from 'node:child_process';
import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { promisify } from 'node:util';
import type { Result } from 'lighthouse';
import type { Device } from '../../src/model/findings.ts';
import { LOOPBACK } from '../../testnet/loopback.ts';

export interface StockRun {
  url: URL;
  /** The testnet's HTTP port. */
  port: number;
  chromePath: string;
  /** For its reports, its profile and its own settings. */
  folder: string;
}

/** Runs the `lighthouse` command as it comes, and gives the performance score. Only Chrome's flags differ. */
export async function stockScore(
  { url, port, chromePath, folder }: StockRun,
  device: Device,
): Promise<number> {
  const chromeFlags = [
    '--headless',
    `--host-resolver-rules="MAP ${url.hostname} ${LOOPBACK}:${port}, MAP * ~NOTFOUND"`,
    '--no-proxy-server',
    '--disable-background-networking',
    '--disable-component-update',
    ...(process.getuid?.() === 0 ? ['--no-sandbox'] : []),
  ];
  const args = [
    fileURLToPath(import.meta.resolve('lighthouse/cli/index.js')),
    url.href,
    '--quiet',
    '--no-enable-error-reporting',
    '--output=html,json',
    `--output-path=${join(folder, 'stock')}`,
    `--chrome-flags=${chromeFlags.join(' ')}`,
    ...(device === 'DESKTOP' ? ['--preset=desktop'] : []),
  ];
  const env = { PATH: process.env.PATH, HOME: folder, CHROME_PATH: chromePath };
  await promisify(execFile)(process.execPath, args, { env });
  const report = JSON.parse(await readFile(join(folder, 'stock.report.json'), 'utf8')) as Result;
  return Math.round((report.categories.performance?.score ?? NaN) * 100);
}
