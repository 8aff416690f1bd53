import { readdir, readFile } from 'node:fs/promises';
import { extname, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { codeOf, messageOf } from '../model/errors.ts';
import { ScanFailure } from '../model/outcome.ts';
import type { RuleFiles } from '../model/technology.ts';

type Entries = RuleFiles['technologies'];

// The build lies one folder deeper than the sources.
const RULES = fileURLToPath(
  new URL(extname(import.meta.url) === '.ts' ? '../../rules' : '../../../rules', import.meta.url),
);
const LETTER_FILES = [...'_abcdefghijklmnopqrstuvwxyz'].map((letter) => `${letter}.json`);

function unusable(path: string, problem: string): ScanFailure {
  const remedy = path.startsWith(RULES) ? 'Install Blue Frog again.' : 'Check BLUEFROG_TECH_RULES_DIR.';
  return new ScanFailure('data-file', `The technology rules at ${path} ${problem}. ${remedy}`);
}

function unreadable(path: string, error: unknown): ScanFailure {
  if (codeOf(error) === 'ENOENT') return unusable(path, 'are missing');
  return unusable(path, `cannot be read (${messageOf(error).replace(/\s+/g, ' ').slice(0, 100)})`);
}

function isRecord(value: unknown): value is Record<string, unknown> {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

async function readEntries(path: string): Promise<Entries> {
  let content: unknown;
  try {
    content = JSON.parse((await readFile(path, 'utf8')).replace(/^\uFEFF/, ''));
  } catch (error) {
    throw unreadable(path, error);
  }
  if (!isRecord(content) || !Object.values(content).every(isRecord))
    throw unusable(path, 'are not a JSON object of objects');
  return Object.entries(content) as Entries;
}

async function readCategories(path: string): Promise<RuleFiles['categories']> {
  return new Map(
    (await readEntries(path)).map(([id, { name }]) => {
      if (typeof name !== 'string') throw unusable(path, `have no name for category ${id.slice(0, 50)}`);
      return [Number(id), name];
    }),
  );
}

async function readTechnologies(folder: string): Promise<Entries> {
  const listed = await readdir(folder).catch((error: unknown) => Promise.reject(unreadable(folder, error)));
  const present = listed.filter((name) => /^[^.].*\.json$/.test(name));
  // A set that is split by initial would otherwise lose a whole letter unnoticed.
  const isByLetter = present.filter((name) => LETTER_FILES.includes(name)).length > LETTER_FILES.length / 2;
  const entries: Entries = [];
  for (const name of new Set([...(isByLetter ? LETTER_FILES : []), ...present.sort()])) {
    for (const entry of await readEntries(join(folder, name))) {
      if (!Array.isArray(entry[1].cats))
        throw unusable(join(folder, name), `have no list "cats" for ${entry[0].slice(0, 50)}`);
      entries.push(entry);
    }
  }
  if (entries.length === 0) throw unusable(folder, 'are empty');
  return entries;
}

/** The operator's folder or else the bundled set, with our own rules. Throws a ScanFailure that names a bad file. */
export async function readRuleFiles(operatorFolder: string | null): Promise<RuleFiles> {
  const folder = operatorFolder ?? join(RULES, 'wappalyzer');
  const categories = await readCategories(join(folder, 'categories.json'));
  const base = await readTechnologies(join(folder, 'technologies'));
  const additions = await readEntries(join(RULES, 'bluefrog', 'additions.json'));
  if (operatorFolder !== null) {
    // A newer set knows better about the technologies that it has.
    const known = new Set(base.map(([name]) => name.toLowerCase()));
    const lacking = additions.filter(([name, { cats }]) => cats && !known.has(name.toLowerCase()));
    return { categories, technologies: [...base, ...lacking] };
  }
  const corrections = new Map(await readEntries(join(RULES, 'bluefrog', 'corrections.json')));
  for (const [name, rule] of base) Object.assign(rule, corrections.get(name));
  return { categories, technologies: [...base, ...additions] };
}
