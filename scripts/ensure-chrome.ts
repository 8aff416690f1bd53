// Runs before every start and test run, so it imports little until a browser turns out to be missing.
import { readFileSync } from 'node:fs';
import { parseEnv } from 'node:util';
import { findChrome } from '../src/datasources/net/browser/find-chrome.ts';

function isPathSet(): boolean {
  if (process.env.BLUEFROG_CHROME_PATH?.trim()) return true;
  try {
    return Boolean(parseEnv(readFileSync('.env', 'utf8')).BLUEFROG_CHROME_PATH?.trim());
  } catch {
    return false;
  }
}

if (!isPathSet() && findChrome({ chromePath: null }) === null) {
  const { obtainChrome, routesHere } = await import('./chrome/obtain.ts');
  await obtainChrome(routesHere(), console.error);
  // A download that was given up on may still hold a socket open.
  process.exit(0);
}
