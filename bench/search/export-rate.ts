import { spawn } from 'node:child_process';
import { tmpdir } from 'node:os';
import { target } from '../figures.ts';
import { measured, usageOf } from '../discovery/usage.ts';

const NEWLINE = 10;

/** Reads all of `bluefrog export domains`, in its default columns. The time includes the command's start. */
export async function exportRate(env: Record<string, string>, size: number): Promise<void> {
  const started = performance.now();
  const child = spawn(process.execPath, measured('export', 'domains'), {
    ...{ cwd: tmpdir(), env },
    stdio: ['ignore', 'pipe', 'inherit', 'ipc'],
  });
  const usage = usageOf(child);
  // The first line holds the headings.
  let rows = -1;
  for await (const chunk of child.stdout as AsyncIterable<Buffer>)
    for (let at = chunk.indexOf(NEWLINE); at >= 0; at = chunk.indexOf(NEWLINE, at + 1)) rows++;
  const rate = (1000 * rows) / (performance.now() - started);
  const { peakMb, cpuSeconds } = await usage;
  target(`${Math.max(0, rows)} rows exported`, `all ${size}`, rows === size);
  if (rows !== size) return;
  const cpu = `${Math.round((cpuSeconds / rows) * 1e6)} µs of CPU each`;
  target(`${Math.round(rate)} rows a second, ${cpu}`, '50,000 or more', rate >= 50_000);
  target(`${Math.round(peakMb)} MB at the export's peak`, 'under 400 MB', peakMb < 400);
}
