import { type ChildProcess, execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { tmpdir } from 'node:os';
import { setTimeout as sleep } from 'node:timers/promises';
import { fileURLToPath } from 'node:url';
import { freePort } from '../testnet/loopback.ts';

export const TOKEN = 'admin-token-of-the-benchmarks';

export interface ServerProcess {
  url: string;
  child: ChildProcess;
  /** From spawning it to its first GraphQL answer. */
  startMs: number;
  residentMb(): number;
  stop(): Promise<void>;
}

export function post(url: string, query: string, variables: object = {}, token = TOKEN): Promise<Response> {
  const headers = { 'content-type': 'application/json', authorization: `Bearer ${token}` };
  return fetch(`${url}/graphql`, { method: 'POST', headers, body: JSON.stringify({ query, variables }) });
}

/** The data of an operation that must have no errors. */
export async function ask<Data>(url: string, query: string, variables: object = {}): Promise<Data> {
  const { data, errors } = (await (await post(url, query, variables)).json()) as {
    data: Data;
    errors?: unknown;
  };
  if (errors) throw new Error(`The API answered ${JSON.stringify(errors).slice(0, 300)}`);
  return data;
}

const LAUNCHER = new URL(
  `${import.meta.url.endsWith('.ts') ? '..' : '../..'}/bin/bluefrog.js`,
  import.meta.url,
);

/** Spawns a server in a process of its own: by default the built `bluefrog serve`. `log` is a file descriptor. */
export async function spawnServer(
  settings: Record<string, string>,
  args = [fileURLToPath(LAUNCHER), 'serve'],
  log: number | 'inherit' = 'inherit',
): Promise<Pick<ServerProcess, 'url' | 'child'>> {
  const port = await freePort();
  const own = { BLUEFROG_PORT: String(port), BLUEFROG_ADMIN_TOKEN: TOKEN, BLUEFROG_LOG_LEVEL: 'error' };
  const env = { PATH: process.env.PATH, NODE_ENV: 'production', ...own, ...settings };
  // Away from the working folder, whose .env could point it at real data.
  const child = spawn(process.execPath, args, {
    cwd: tmpdir(),
    env,
    stdio: ['ignore', 'ignore', log, 'ipc'],
  });
  return { url: `http://127.0.0.1:${port}`, child };
}

/** As `spawnServer`, and waits until it answers. */
export async function startServerProcess(
  settings: Record<string, string>,
  args?: string[],
): Promise<ServerProcess> {
  const { url, child } = await spawnServer(settings, args);
  const started = performance.now();
  const exited = once(child, 'exit');
  while (!(await post(url, '{ viewer { id } }').catch(() => null))?.ok) {
    if (child.exitCode !== null) throw new Error('The server ended before it answered');
    await sleep(20);
  }
  return {
    url,
    child,
    startMs: performance.now() - started,
    residentMb: () => Number(execFileSync('ps', ['-o', 'rss=', '-p', String(child.pid)])) / 1024,
    async stop() {
      child.kill();
      await exited;
    },
  };
}
