import { accessSync, constants, readdirSync, statSync } from 'node:fs';
import { homedir } from 'node:os';
import { delimiter, isAbsolute, join, resolve } from 'node:path';
import { ScanFailure } from '../../../model/outcome.ts';
import type { Settings } from '../../../model/settings.ts';

type ChromeSettings = Pick<Settings, 'chromePath'>;

const NAMES =
  process.platform === 'win32'
    ? ['chrome.exe', 'chromium.exe']
    : ['chromium', 'google-chrome-stable', 'google-chrome', 'chromium-browser', 'chrome'];

function macProgram(name: string): string {
  return `${name}.app/Contents/MacOS/${name}`;
}

function isProgram(path: string): boolean {
  try {
    if (!statSync(path, { throwIfNoEntry: false })?.isFile()) return false;
    accessSync(path, constants.X_OK);
    return true;
  } catch {
    return false;
  }
}

function within(folders: (string | undefined)[], paths: string[]): string[] {
  const absolute = folders.filter((folder): folder is string => isAbsolute(folder ?? ''));
  return paths.flatMap((path) => absolute.map((folder) => join(folder, path)));
}

function usualPlaces(): string[] {
  const { PROGRAMFILES, LOCALAPPDATA, 'PROGRAMFILES(X86)': programFiles32 } = process.env;
  switch (process.platform) {
    case 'darwin':
      return within(
        ['/Applications', join(homedir(), 'Applications')],
        ['Google Chrome', 'Chromium'].map(macProgram),
      );
    case 'win32':
      return within(
        [PROGRAMFILES, programFiles32, LOCALAPPDATA],
        ['Google/Chrome/Application/chrome.exe', 'Chromium/Application/chrome.exe'],
      );
    default:
      return within(['/usr/bin', '/usr/local/bin', '/opt/google/chrome', '/snap/bin'], NAMES);
  }
}

function subfolders(folder: string): string[] {
  try {
    return readdirSync(folder).map((name) => join(folder, name));
  } catch {
    return [];
  }
}

/** Where `npm start` puts the Chrome that it downloads. */
export function downloadFolder(): string {
  return join(process.env.XDG_CACHE_HOME || join(homedir(), '.cache'), 'bluefrog');
}

/** The newest download. This reads the layout of @puppeteer/browsers, which is too heavy to import here. */
export function downloadedChrome(): string | null {
  const builds = subfolders(join(downloadFolder(), 'chrome')).sort((a, b) =>
    b.localeCompare(a, 'en', { numeric: true }),
  );
  const program = process.platform === 'darwin' ? [macProgram('Google Chrome for Testing')] : NAMES;
  return within(builds.flatMap(subfolders), program).find(isProgram) ?? null;
}

/** Looks afresh each time, so that a browser installed later needs no restart. */
export function findChrome({ chromePath }: ChromeSettings): string | null {
  if (chromePath !== null) return isProgram(chromePath) ? resolve(chromePath) : null;
  const onPath = within(process.env.PATH?.split(delimiter) ?? [], NAMES);
  return onPath.find(isProgram) ?? usualPlaces().find(isProgram) ?? downloadedChrome();
}

/** Why `findChrome` found none, with the remedy. */
export function chromeMissing({ chromePath }: ChromeSettings): ScanFailure {
  return new ScanFailure(
    'browser-missing',
    chromePath === null
      ? 'No Chrome or Chromium was found. Install one (`npm start` tries to), or name it in BLUEFROG_CHROME_PATH.'
      : `BLUEFROG_CHROME_PATH names ${chromePath}, which is not a program. Correct it, or unset it to search the usual places.`,
  );
}
