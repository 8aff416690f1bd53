// Runs in the analysis threads, which hold the compiled rules.
import { type Detection, Engine } from '../../analysis/tech/engine.ts';
import { compileRules, type PropertyProbe } from '../../analysis/tech/rules.ts';
import { type ServedPage, subjectsOfServed } from '../../analysis/tech/served-page.ts';
import { type NamedValues, type Observed, subjectsOf } from '../../analysis/tech/subjects.ts';
import { readRuleFiles } from '../../datasources/tech-rules.ts';

/** What the rules want read from a live page. */
export interface Probes {
  globals: string[];
  properties: PropertyProbe[];
}

const engines = new Map<string | null, Engine>();

/** A failure is not kept, so a mended file takes effect without a restart. */
async function engineFor(folder: string | null): Promise<Engine> {
  const engine = engines.get(folder) ?? new Engine(compileRules(await readRuleFiles(folder)));
  engines.set(folder, engine);
  return engine;
}

export async function matchServed(
  folder: string | null,
  page: ServedPage,
  dns: { records: NamedValues; unanswered: string[] },
): Promise<Detection> {
  return (await engineFor(folder)).detect(subjectsOfServed(page, dns.records), dns.unanswered);
}

export async function matchRendered(
  folder: string | null,
  html: string,
  observed: Observed,
): Promise<Detection> {
  return (await engineFor(folder)).detect(subjectsOf(html, observed));
}

export async function probes(folder: string | null): Promise<Probes> {
  const { patterns, propertyProbes } = (await engineFor(folder)).ruleSet;
  const globals = new Set(patterns.filter(({ field }) => field === 'js').map(({ key }) => key));
  return { globals: [...globals], properties: propertyProbes };
}
