import { existsSync, mkdtempSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import puppeteer, { type LaunchOptions } from 'puppeteer-core';
import { afterAll, beforeAll, describe, onTestFinished } from 'vitest';
import { chromeMissing, findChrome } from '../../src/datasources/net/browser/find-chrome.ts';

const settings = { chromePath: process.env.BLUEFROG_CHROME_PATH || null };
const chromePath = findChrome(settings);

/** The settings that give a test the machine's browser. */
export const CHROME: Record<string, string> = chromePath ? { BLUEFROG_CHROME_PATH: chromePath } : {};

/** A suite that needs a real browser. */
export function withChrome(title: string, suite: () => void) {
  if (chromePath === null) {
    const { message } = chromeMissing(settings);
    if (process.env.CI === 'true') throw new Error(`Nothing may be skipped under CI=true. ${message}`);
    process.stderr.write(`Skipping "${title}". ${message}\n`);
  }
  describe.skipIf(chromePath === null)(title, suite);
}

/** A user's own browser. It reaches only loopback. */
export function launchBrowser(options: LaunchOptions = {}) {
  const args = [
    '--disable-background-networking',
    '--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1',
  ];
  return puppeteer.launch({
    ...options,
    executablePath: CHROME.BLUEFROG_CHROME_PATH,
    args: [...args, ...(process.getuid?.() === 0 ? ['--no-sandbox'] : [])],
  });
}

/** One for this test. */
export async function openBrowser() {
  const browser = await launchBrowser();
  onTestFinished(() => browser.close());
  return browser;
}

/** Reads a file of each process. Empty where there is no /proc. */
export function readProcesses(file: string) {
  const pids = existsSync('/proc/self') ? readdirSync('/proc').filter((name) => /^\d+$/.test(name)) : [];
  return pids.flatMap((pid) => {
    try {
      return { pid: Number(pid), text: readFileSync(`/proc/${pid}/${file}`, 'utf8') };
    } catch {
      return [];
    }
  });
}

/** Gives the suite a temporary folder of its own, by which its browsers can be told from anyone else's. */
export function useBrowserTraces() {
  const original = tmpdir();
  // Long on purpose: Chromium's socket path must not depend on it.
  const prefix = join(original, 'bluefrog-test-with-a-long-temporary-folder-');
  let folder: string;
  beforeAll(() => void (process.env.TMPDIR = folder = mkdtempSync(prefix)));
  afterAll(() => {
    process.env.TMPDIR = original;
    rmSync(folder, { recursive: true, force: true });
  });
  const processes = () =>
    readProcesses('cmdline').filter(({ text }) => text.includes(join(folder, 'bluefrog-chrome-')));
  const profiles = () => readdirSync(folder).filter((name) => /chrom/i.test(name));
  return { processes, profiles, leftovers: () => [...processes(), ...profiles()] };
}
