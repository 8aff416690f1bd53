// Installs and builds whatever is missing or stale. Plain JavaScript: it runs before anything is installed.
import { spawnSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { existsSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

process.chdir(fileURLToPath(new URL('..', import.meta.url)));

function run(command, args) {
  const { status } = spawnSync(command, args, {
    stdio: ['ignore', 2, 2],
    shell: process.platform === 'win32',
  });
  if (status !== 0) {
    console.error(`\`${command} ${args.join(' ')}\` failed.`);
    process.exit(status ?? 1);
  }
}

function filesUnder(path) {
  if (!statSync(path).isDirectory()) return [path];
  return readdirSync(path).flatMap((name) => filesUnder(join(path, name)));
}

function whenChanged(inputs, stampFile, step) {
  const hash = createHash('sha256');
  for (const file of inputs.flatMap(filesUnder).sort()) hash.update(file).update(readFileSync(file));
  const stamp = hash.digest('hex');
  if (existsSync(stampFile) && readFileSync(stampFile, 'utf8') === stamp) return;
  step();
  writeFileSync(stampFile, stamp);
}

function isInstalled() {
  const record = 'node_modules/.package-lock.json';
  if (!existsSync(record)) return false;
  const installed = JSON.parse(readFileSync(record, 'utf8')).packages;
  const wanted = Object.entries(JSON.parse(readFileSync('package-lock.json', 'utf8')).packages);
  return wanted.every(
    ([path, entry]) => !path || entry.optional || installed[path]?.version === entry.version,
  );
}

if (!isInstalled()) {
  console.error('Installing dependencies...');
  // A global install from git hands us its --global, and `prepare` would run this script inside itself.
  run('npm', ['ci', '--global=false', '--include=dev', '--ignore-scripts', '--no-audit', '--no-fund']);
}

const sources = ['src', 'testnet', 'bench', 'scripts', 'tsconfig.json', 'package-lock.json'];
whenChanged(sources, 'dist/.stamp', () => {
  console.error('Building...');
  rmSync('dist', { recursive: true, force: true });
  // Types are checked by `npm run typecheck`, so that stale generated types cannot block regenerating them.
  run('node', ['node_modules/typescript/bin/tsc', '-p', 'tsconfig.build.json', '--noCheck']);
});

// `npm run generate` leaves it out: it cannot be built before its new operations are generated.
if (!process.argv.includes('--no-dashboard')) {
  whenChanged(['dashboard', 'package-lock.json'], 'dist/.dashboard-stamp', () => {
    console.error('Building the dashboard...');
    // Under any other NODE_ENV, Vite would bundle React's development build.
    process.env.NODE_ENV = 'production';
    run('node', ['node_modules/vite/bin/vite.js', 'build', 'dashboard', '--logLevel', 'warn']);
  });
}

if (!process.argv.includes('--build-only')) run('node', ['dist/scripts/ensure-chrome.js']);
