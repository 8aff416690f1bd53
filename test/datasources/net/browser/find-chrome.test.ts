import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, expect, test, vi } from 'vitest';
import { chromeMissing, findChrome } from '../../../../src/datasources/net/browser/find-chrome.ts';

const folder = mkdtempSync(join(tmpdir(), 'bluefrog-find-'));
const program = join(folder, 'google-chrome');
writeFileSync(program, '', { mode: 0o755 });
writeFileSync(join(folder, 'chromium'), '', { mode: 0o644 });
vi.stubEnv('PATH', folder);
afterAll(() => {
  vi.unstubAllEnvs();
  rmSync(folder, { recursive: true });
});

test('takes the first program on PATH', () => {
  expect(findChrome({ chromePath: null })).toBe(program);
});

test('takes the setting before anything else', () => {
  expect(findChrome({ chromePath: process.execPath })).toBe(process.execPath);
});

test.each(['missing', 'chromium', '.'])(
  'finds none when the setting names %s, which is no program',
  (name) => {
    const settings = { chromePath: join(folder, name) };
    expect(findChrome(settings)).toBeNull();
    expect(chromeMissing(settings).message).toContain(`BLUEFROG_CHROME_PATH names ${settings.chromePath}`);
  },
);
