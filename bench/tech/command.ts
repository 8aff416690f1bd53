import { isDeepStrictEqual } from 'node:util';
import { Command } from 'commander';
import { Engine } from '../../src/analysis/tech/engine.ts';
import { compileRules } from '../../src/analysis/tech/rules.ts';
import { subjectsOfServed } from '../../src/analysis/tech/served-page.ts';
import type { Subjects } from '../../src/analysis/tech/subjects.ts';
import { readRuleFiles } from '../../src/datasources/tech-rules.ts';
import { median, target } from '../figures.ts';
import { DNS, shopPage } from './page.ts';
import { plainLoop } from './plain-loop.ts';

const ROUNDS = 9;
const ROUND_MS = 150;
const SPEED_UP = 5;

/** The process's CPU time, so that the collector's and the watchdog's threads count too. */
function cpuMs(): number {
  const { user, system } = process.cpuUsage();
  return (user + system) / 1000;
}

/** The median CPU time of a call of each. They take turns, after two rounds of warming up. */
function race(...rivals: (() => unknown)[]): number[] {
  const rounds = Array.from({ length: ROUNDS + 2 }, () =>
    rivals.map((rival) => {
      const start = cpuMs();
      let calls = 0;
      for (; cpuMs() - start < ROUND_MS; calls++) rival();
      return (cpuMs() - start) / calls;
    }),
  );
  return rivals.map((_, index) => median(rounds.slice(2).map((round) => round[index] ?? NaN)));
}

async function run(): Promise<void> {
  const page = shopPage(100_000);
  const read = (): Subjects => subjectsOfServed(page, DNS);
  const start = cpuMs();
  const ruleSet = compileRules(await readRuleFiles(null));
  const engine = new Engine(ruleSet);
  const subjects = read();
  const { technologies } = engine.detect(subjects);
  console.log(`Loading the rules and matching a first page took ${(cpuMs() - start).toFixed(0)} ms of CPU.`);
  const patterns = ruleSet.patterns.length + ruleSet.domPatterns.length;
  console.log(
    `${ruleSet.rules.size} technologies, ${patterns} patterns. A page of ${page.body.length} bytes and`,
  );
  console.log(
    `${subjects.elements.length} elements needs ${engine.trialsFor(subjects).length} RegExp calls.\n`,
  );

  const compare = (label: string, input: () => Subjects): void => {
    const [plain = NaN, indexed = NaN] = race(
      () => plainLoop(ruleSet, input()),
      () => engine.detect(input()),
    );
    const figure = `${label}: ${indexed.toFixed(2)} ms against ${plain.toFixed(2)} ms, ${(plain / indexed).toFixed(1)} times`;
    target(figure, `${SPEED_UP} times`, plain / indexed >= SPEED_UP);
  };
  const isSame = isDeepStrictEqual(technologies, plainLoop(ruleSet, subjects));
  target(`${technologies.length} detections, with versions and evidence`, 'identical', isSame);
  compare('All rules', () => subjects);
  compare('All rules, with parsing on both sides', read);
  compare('RegExps alone, without selectors', () => ({ ...subjects, elements: [] }));

  const small = shopPage(50_000);
  const [whole = NaN, parsing = NaN] = race(
    () => engine.detect(subjectsOfServed(small, DNS)),
    () => subjectsOfServed(small, DNS),
  );
  console.log(
    `\nA 50 KB page, from bytes to detections: ${whole.toFixed(2)} ms, of which parsing ${parsing.toFixed(2)} ms.`,
  );
}

export const tech = new Command('tech')
  .description('Matches a 100 KB page against all technology rules, with the index and with a plain loop.')
  .action(run);
