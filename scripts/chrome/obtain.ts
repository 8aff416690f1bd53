import { spawnSync } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';
import { Browser, install } from '@puppeteer/browsers';
import { PUPPETEER_REVISIONS } from 'puppeteer-core/internal/revisions.js';
import { downloadFolder } from '../../src/datasources/net/browser/find-chrome.ts';
import { untilAborted } from '../../src/model/abort.ts';
import { MINUTE_MS } from '../../src/model/clock.ts';
import { messageOf } from '../../src/model/errors.ts';

export interface Route {
  description: string;
  run(): Promise<void>;
}

const DEADLINE_MS = 10 * MINUTE_MS;

function aptGet(...args: string[]): void {
  const { status, error } = spawnSync('apt-get', ['-qq', '-o', 'DPkg::Lock::Timeout=120', ...args], {
    stdio: ['ignore', 'ignore', 'inherit'],
    env: { ...process.env, DEBIAN_FRONTEND: 'noninteractive' },
    timeout: DEADLINE_MS,
  });
  if (status !== 0) throw error ?? new Error(`apt-get ${args[0]} exited with ${status}`);
}

export const debianPackage: Route = {
  description: "Installing Debian's chromium package",
  async run() {
    try {
      aptGet('update');
    } catch {
      // One broken source fails the update, and the install may work all the same.
    }
    aptGet('install', '--yes', '--no-install-recommends', 'chromium', 'fonts-liberation');
  },
};

export const download: Route = {
  description: `Downloading Chrome for Testing ${PUPPETEER_REVISIONS.chrome}`,
  async run() {
    const installing = install({
      browser: Browser.CHROME,
      buildId: PUPPETEER_REVISIONS.chrome,
      cacheDir: downloadFolder(),
      baseUrl: process.env.PUPPETEER_CHROME_DOWNLOAD_BASE_URL || undefined,
      downloadProgressCallback: process.stderr.isTTY ? 'default' : undefined,
    });
    await untilAborted(installing, AbortSignal.timeout(DEADLINE_MS));
  },
};

export function routesHere(): Route[] {
  // Not Ubuntu, whose package of that name only points to a snap.
  const isDebian =
    existsSync('/etc/os-release') && /^ID="?debian"?$/m.test(readFileSync('/etc/os-release', 'utf8'));
  return process.getuid?.() === 0 && isDebian ? [debianPackage, download] : [download];
}

/** Tries each route until one works. It never throws: the server is of use without a browser. */
export async function obtainChrome(routes: Route[], say: (line: string) => void): Promise<void> {
  say('No Chrome or Chromium was found.');
  for (const route of routes) {
    say(`${route.description}...`);
    try {
      return await route.run();
    } catch (error) {
      say(`That failed: ${messageOf(error).replace(/\s+/g, ' ').slice(0, 300)}`);
    }
  }
  say('Browser scanners will be skipped. Install Chrome or Chromium, or name one in BLUEFROG_CHROME_PATH.');
}
