import { openStore } from '../../src/datasources/open-store.ts';
import { readSettings } from '../../src/model/settings.ts';

export const unwatched = { stop: new AbortController().signal, progress: () => {} };

export const AUDITS = { target: 'cafe.test', scanner: 'screenshot', year: 2000 };

/** Supervision that stops the work at the first note to match. */
export function stopAt(pattern: RegExp) {
  const controller = new AbortController();
  return { stop: controller.signal, progress: (note) => pattern.test(note) && controller.abort() };
}

export async function storeIn(dataDir: string) {
  return openStore(readSettings({ BLUEFROG_DATA_DIR: dataDir }));
}
