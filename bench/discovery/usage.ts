import type { ChildProcess } from 'node:child_process';
import { once } from 'node:events';
import { fileURLToPath } from 'node:url';

export interface Usage {
  peakMb: number;
  cpuSeconds: number;
}

/** Node's arguments for the built `bluefrog`, made to tell what it used as it ends. */
export function measured(...command: string[]): string[] {
  const path = (relative: string): string => fileURLToPath(new URL(relative, import.meta.url));
  return [
    '--import',
    new URL('./tell-usage.js', import.meta.url).href,
    path('../../src/cli/main.js'),
    ...command,
  ];
}

export async function usageOf(child: ChildProcess): Promise<Usage> {
  const ended = once(child, 'close').then(() => [{ peakMb: NaN, cpuSeconds: NaN }]);
  return ((await Promise.race([once(child, 'message'), ended])) as [Usage])[0];
}
