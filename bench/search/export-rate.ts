import { spawn } from 'node:child_process';
import { tmpdir } from 'node:os';
import { target } from '../figures.ts';
import { measured, type Usage, usageOf } from '../discovery/usage.ts';

const NEWLINE = 10;

/** The lines of a CSV file below its headings. */
export async function countRows(chunks: AsyncIterable<Uint8Array>): Promise<number> {
  let lines = 0;
  for await (const { buffer, byteOffset, length } of chunks) {
    const chunk = Buffer.from(buffer, byteOffset, length);
    for (let at = chunk.indexOf(NEWLINE); at >= 0; at = chunk.indexOf(NEWLINE, at + 1)) lines++;
  }
  return Math.max(0, lines - 1);
}

async function runExport(
  env: Record<string, string>,
  ...options: string[]
): Promise<Usage & { rows: number; ms: number }> {
  const started = performance.now();
  const child = spawn(process.execPath, measured('export', 'domains', ...options), {
    ...{ cwd: tmpdir(), env },
    stdio: ['ignore', 'pipe', 'inherit', 'ipc'],
  });
  const usage = usageOf(child);
  const rows = await countRows(child.stdout as AsyncIterable<Buffer>);
  return { rows, ms: performance.now() - started, ...(await usage) };
}

/** Reads all of `bluefrog export domains`, in its default columns. The rate includes the command's start. */
export async function exportRate(env: Record<string, string>, size: number): Promise<void> {
  const start = await runExport(env, '--limit', '1');
  const { rows, ms, peakMb, cpuSeconds } = await runExport(env);
  target(`${rows} rows exported`, `all ${size}`, rows === size);
  if (rows !== size) return;
  const rate = (1000 * rows) / ms;
  const each = Math.round(((cpuSeconds - start.cpuSeconds) / rows) * 1e6);
  const cpu = `${start.cpuSeconds.toFixed(1)} s of CPU to start and then ${each} µs a row`;
  target(`${Math.round(rate)} rows a second, ${cpu}`, '50,000 or more', rate >= 50_000);
  target(`${Math.round(peakMb)} MB at the export's peak`, 'under 400 MB', peakMb < 400);
}
