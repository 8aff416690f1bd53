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

/** Starts a server in a process of its own: by default the built `bluefrog serve`. */
export async function startServerProcess(
  settings: Record<string, string>,
  args = [fileURLToPath(new URL('../../bin/bluefrog.js', import.meta.url)), 'serve'],
): Promise<ServerProcess> {
  const port = await freePort();
  const url = `http://127.0.0.1:${port}`;
  const own = { BLUEFROG_PORT: String(port), BLUEFROG_ADMIN_TOKEN: TOKEN, BLUEFROG_LOG_LEVEL: 'error' };
  const env = { PATH: process.env.PATH, NODE_ENV: 'production', ...own, ...settings };
  const started = performance.now();
  // Away from the working folder, whose .env could point it at real data.
  const child = spawn(process.execPath, args, {
    cwd: tmpdir(),
    env,
    stdio: ['ignore', 'ignore', 'inherit', 'ipc'],
  });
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
