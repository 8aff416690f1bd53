import { spawnSync } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { tmpdir } from 'node:os';
import { basename, join, resolve } from 'node:path';
import { crc32 } from 'node:zlib';
import { afterEach, beforeEach, expect, onTestFinished, test, vi } from 'vitest';
import { debianPackage, download, obtainChrome } from '../../scripts/chrome/obtain.ts';
import { downloadedChrome } from '../../src/datasources/net/browser/find-chrome.ts';
import { file, type Handler, send } from '../../testnet/handlers.ts';
import { listen } from '../../testnet/loopback.ts';

let folder: string;

beforeEach(() => {
  folder = mkdtempSync(join(tmpdir(), 'bluefrog-ensure-'));
  vi.stubEnv('XDG_CACHE_HOME', folder);
  vi.stubEnv('PATH', `${folder}:${process.env.PATH}`);
  vi.stubEnv('NO_PROXY', '*');
  vi.stubEnv('no_proxy', '*');
});
afterEach(() => {
  vi.unstubAllEnvs();
  rmSync(folder, { recursive: true });
});

/** An uncompressed archive of one executable file. */
function zipOf(path: string, content: string) {
  const short = (n: number) => Buffer.from(Uint16Array.of(n).buffer);
  const long = (n: number) => Buffer.from(Uint32Array.of(n).buffer);
  const [name, data] = [Buffer.from(path), Buffer.from(content)];
  const about = [
    short(10),
    long(0),
    short(0),
    short(33),
    ...[crc32(data), data.length, data.length, name.length].map(long),
  ];
  const local = Buffer.concat([long(0x04034b50), ...about, name, data]);
  const central = Buffer.concat([
    long(0x02014b50),
    short(0x31e),
    ...about,
    short(0),
    long(0),
    long(0o100755 << 16),
    long(0),
    name,
  ]);
  const end = [
    long(0x06054b50),
    long(0),
    short(1),
    short(1),
    long(central.length),
    long(local.length),
    short(0),
  ];
  return Buffer.concat([local, central, ...end]);
}

/** Obtains a browser with a stand-in for apt-get and one for the download site. */
async function obtain(aptStatus: number, site: Handler) {
  writeFileSync(join(folder, 'apt-get'), `#!/bin/sh\necho "$@" >> '${folder}/calls'\nexit ${aptStatus}`, {
    mode: 0o755,
  });
  const listener = await listen(createServer(site));
  onTestFinished(() => listener.close());
  vi.stubEnv('PUPPETEER_CHROME_DOWNLOAD_BASE_URL', `http://127.0.0.1:${listener.port}`);
  const lines: string[] = [];
  await obtainChrome([debianPackage, download], (line) => lines.push(line));
  return lines.join('\n');
}

test("Debian's package comes first", async () => {
  expect(await obtain(0, send(404, ''))).not.toMatch(/Downloading|skipped/);
  expect(readFileSync(join(folder, 'calls'), 'utf8')).toMatch(/update\n.*install .*chromium/);
});

const canUnzip = process.platform === 'linux' && !spawnSync('unzip', ['-v']).error;

test.runIf(canUnzip)('a download lands where the server looks', async () => {
  const site: Handler = (request, response) =>
    file('application/zip', zipOf(`${basename(request.url!, '.zip')}/chrome`, '#!/bin/sh'))(
      request,
      response,
    );
  expect(downloadedChrome()).toBeNull();
  expect(await obtain(100, site)).not.toContain('skipped');
  expect(downloadedChrome()).toContain(folder);
});

test('when nothing works, it says what that means', async () => {
  expect(await obtain(100, send(404, ''))).toMatch(/No Chrome.*404.*Browser scanners will be skipped/s);
});

test.each(['environment', '.env'])('a path in %s is left alone, even a wrong one', (source) => {
  const env = { PATH: folder, PUPPETEER_CHROME_DOWNLOAD_BASE_URL: 'file:///nonexistent' };
  if (source === '.env') writeFileSync(join(folder, '.env'), 'BLUEFROG_CHROME_PATH="/nonexistent"\n');
  else Object.assign(env, { BLUEFROG_CHROME_PATH: '/nonexistent' });
  const run = spawnSync(process.execPath, [resolve('scripts/ensure-chrome.ts')], {
    cwd: folder,
    env,
    encoding: 'utf8',
  });
  expect(run).toMatchObject({ status: 0, stdout: '', stderr: '' });
});
