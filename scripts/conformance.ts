import { readdir, stat } from 'node:fs/promises';
import { extname, resolve } from 'node:path';
import { messageOf } from '../src/model/errors.ts';

/** A file in `conformance/` whose default export is one of these, or a list of them, is run. */
export interface Suite {
  name: string;
  /** The share of cases that must pass; default all. */
  passRate?: number;
  /** One result for each case in the data folder: null for a pass, or else what went wrong. */
  run(folder: string): Promise<(string | null)[]>;
}

const MAX_MISSES_SHOWN = 20;

async function loadSuites(): Promise<Suite[]> {
  const folder = new URL('./conformance/', import.meta.url);
  const files = (await readdir(folder)).filter((file) => extname(file) === extname(import.meta.url)).sort();
  const modules = files.map(
    (file) => import(new URL(file, folder).href) as Promise<{ default: Suite | Suite[] }>,
  );
  return (await Promise.all(modules)).flatMap((module) => module.default);
}

function percent(share: number): string {
  return `${(share * 100).toFixed(1)}%`;
}

async function passes(suite: Suite, folder: string): Promise<boolean> {
  try {
    const results = await suite.run(folder);
    if (results.length === 0) throw new Error('the folder holds no cases');
    const misses = results.filter((result) => result !== null);
    const passed = results.length - misses.length;
    const { passRate = 1 } = suite;
    const rates = passRate < 1 ? ` (${percent(passed / results.length)}; needs ${percent(passRate)})` : '';
    console.log(`${suite.name}: ${passed} of ${results.length} passed${rates}`);
    for (const miss of misses.slice(0, MAX_MISSES_SHOWN)) console.log(`  ${miss}`);
    return passed / results.length >= passRate;
  } catch (error) {
    console.error(`${suite.name}: could not run: ${messageOf(error)}`);
    return false;
  }
}

async function main([given]: string[]): Promise<boolean> {
  // npm runs scripts from the package's root, and says in INIT_CWD where the user was.
  const folder = resolve(process.env.INIT_CWD ?? '.', given ?? '');
  if (given === undefined || !(await stat(folder).catch(() => null))?.isDirectory()) {
    console.error(
      `${given === undefined ? '' : `${folder} is not a folder. `}Usage: npm run conformance -- <folder>`,
    );
    return false;
  }
  const outcomes: boolean[] = [];
  for (const suite of await loadSuites()) outcomes.push(await passes(suite, folder));
  return outcomes.every(Boolean);
}

process.exitCode = (await main(process.argv.slice(2))) ? 0 : 1;
