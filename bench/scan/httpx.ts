import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { writeFile } from 'node:fs/promises';
import { networkInterfaces } from 'node:os';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { SetupError } from '../../src/model/errors.ts';
import { readSettings } from '../../src/model/settings.ts';
import { CONCURRENCY } from './plan.ts';

/** httpx has resolvers and services of its own to fall back on, so it runs only where none can be reached. */
export function requireLoopbackOnly(): void {
  if (Object.values(networkInterfaces()).every((addresses) => addresses?.every(({ internal }) => internal)))
    return;
  throw new SetupError(
    "With --httpx, run where there is only loopback: unshare -rn sh -c 'ip link set lo up && npm run bench -- scan --httpx <path>'.",
  );
}

/** Sites a second for one GET with title and technologies. Its start, timed on one site, is left out. */
export async function httpxRate(
  program: string,
  names: string[],
  environment: Record<string, string>,
): Promise<number> {
  const { dnsServers, portMap, dataDir } = readSettings(environment);
  const resolvers = dnsServers.map(({ address, port }) => `${address}:${port}`).join();
  const list = join(dataDir, 'urls.txt');
  const flags =
    `-title -td -t ${CONCURRENCY} -rl 100000 -timeout 120 -duc -no-stdin -nfs -cdn=false -silent -nc`.split(
      ' ',
    );

  async function secondsFor(some: string[]): Promise<number> {
    await writeFile(list, some.map((name) => `https://${name}:${portMap.get(443)}\n`).join(''));
    const started = performance.now();
    const child = spawn(program, ['-l', list, '-r', resolvers, ...flags], {
      env: { HOME: dataDir },
      stdio: ['ignore', 'pipe', 'inherit'],
    });
    const [lines] = await Promise.all([Array.fromAsync(createInterface(child.stdout)), once(child, 'close')]);
    const right = lines.filter((line) => /Fitted furniture.*WordPress/.test(line)).length;
    // It misses a few in each run. Counting them as done errs in its favour.
    if (right < some.length * 0.9)
      throw new Error(`httpx was right on only ${right} of ${some.length} sites`);
    return (performance.now() - started) / 1000;
  }

  const startSeconds = await secondsFor(names.slice(0, 1));
  return (names.length - 1) / ((await secondsFor(names)) - startSeconds);
}
