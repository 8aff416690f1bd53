#!/usr/bin/env node
// Plain JavaScript that imports nothing of ours first: on Node 20, better-sqlite3 would crash the process.
import { spawn } from 'node:child_process';
import { existsSync } from 'node:fs';
import { createRequire } from 'node:module';
import { constants } from 'node:os';
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';

const main = new URL('../dist/src/cli/main.js', import.meta.url);

function fail(message) {
  console.error(`bluefrog: ${message}`);
  process.exit(1);
}

function bundledNode() {
  const require = createRequire(import.meta.url);
  const platform = { win32: 'win', darwin: 'bin-darwin' }[process.platform] ?? process.platform;
  try {
    const manifest = require.resolve(`node-${platform}-${process.arch}/package.json`);
    return join(dirname(manifest), require(manifest).bin.node);
  } catch {
    return fail(`Node 22.19 or newer is needed on this platform; this is ${process.version}.`);
  }
}

function relaunch() {
  // In a process group of its own, the child gets Ctrl-C once, from us, and not from the terminal too.
  // The IPC channel closes if we are killed outright, which the child takes as its own end.
  const child = spawn(bundledNode(), [fileURLToPath(main), ...process.argv.slice(2)], {
    stdio: ['inherit', 'inherit', 'inherit', 'ipc'],
    detached: process.platform !== 'win32',
  });
  for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) process.on(signal, () => child.kill(signal));
  child.on('error', (error) => fail(`could not start the bundled Node: ${error.message}`));
  child.on('exit', (code, signal) => process.exit(code ?? 128 + constants.signals[signal]));
}

if (!existsSync(main)) fail('not built yet. Run `npm run build` first.');
const [major, minor] = process.versions.node.split('.').map(Number);
if (major > 22 || (major === 22 && minor >= 19)) await import(main.href);
else relaunch();
