import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { resolve } from 'node:path';
import { expect, onTestFinished } from 'vitest';
import { scratchFolder } from './stores.ts';

const LAUNCHER = resolve('bin/bluefrog.js');

/** Starts the built `bluefrog` as a user would, away from the developer's own settings and `.env`. */
export function startCommand(
  args: string[],
  settings: Record<string, string>,
  cwd = scratchFolder(),
  atEnd = onTestFinished,
) {
  const inherited = Object.entries(process.env).filter(([name]) => !/^(BLUEFROG_|NODE_ENV)/.test(name));
  const child = spawn(process.execPath, [LAUNCHER, ...args], {
    cwd,
    env: { ...Object.fromEntries(inherited), ...settings },
  });
  const output = { stdout: '', stderr: '' };
  child.stdout.on('data', (chunk) => (output.stdout += chunk));
  child.stderr.on('data', (chunk) => (output.stderr += chunk));
  const ended = once(child, 'close').then(([code]) => ({ code, ...output }));
  atEnd(async () => {
    child.kill('SIGTERM');
    await ended;
  });
  return { child, output, ended };
}

export function bluefrog(args: string[], settings: Record<string, string>, cwd?: string) {
  return startCommand(args, settings, cwd).ended;
}

export async function startServer(
  settings: Record<string, string>,
  command = 'serve',
  atEnd = onTestFinished,
) {
  const server = startCommand([command], { BLUEFROG_PORT: '0', ...settings }, undefined, atEnd);
  await expect.poll(() => server.output).toMatchObject({ stdout: expect.stringContaining('GraphiQL') });
  const { stdout } = server.output;
  return {
    ...server,
    url: /API: (\S+)\/graphql/.exec(stdout)![1],
    link: /signed in: (\S+)/.exec(stdout)?.[1],
    graphiqlLink: /Or GraphiQL: (\S+)/.exec(stdout)?.[1],
    token: /once\): (\S+)/.exec(stdout)?.[1],
  };
}
