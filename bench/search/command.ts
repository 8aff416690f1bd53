import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { Command, Option } from 'commander';
import { missingForCassandra } from '../../scripts/local-cassandra/jars.ts';
import { startThrowawayCassandra } from '../../scripts/local-cassandra/throwaway.ts';
import { createApp } from '../../src/app.ts';
import { createLog } from '../../src/cli/environment.ts';
import { table } from '../../src/cli/output.ts';
import { wholeNumber } from '../../src/cli/run-command.ts';
import { readSettings } from '../../src/model/settings.ts';
import { Testnet } from '../../testnet/testnet.ts';
import { median, target } from '../figures.ts';
import { startServerProcess } from '../server-process.ts';
import { type Answer, ask, type Asker, besideHeavySearch } from './ask.ts';
import { Corpus, type Site } from './corpus.ts';
import { exportRate } from './export-rate.ts';
import { QUESTIONS } from './questions.ts';

interface Options {
  domains: number;
  cassandraDomains: number;
  rounds: number;
  store?: 'sqlite' | 'cassandra';
}

type Environment = Record<string, string>;

const TARGET_MS = { page: 100, count: 500, facets: 1000 };
// The API alone: nothing scans the made-up names.
const SERVER = [fileURLToPath(new URL('../api/server.js', import.meta.url)), 'compiled'];

async function askAll(asker: Asker, matches: number[]): Promise<Answer[]> {
  const answers: Answer[] = [];
  const rows = [['question', 'matches', 'counted', 'page rows', 'page ms', 'count ms', 'facets ms']];
  for (const [index, question] of QUESTIONS.entries()) {
    const answer = await ask(asker, question, matches[index] ?? 0);
    const { value, isExact } = answer.count;
    const figures = [matches[index], isExact ? 'all' : `${value}+`, answer.rows ?? 'refused'].map(String);
    answers.push(answer);
    rows.push([question.title, ...figures, ...Object.values(answer.ms).map((ms) => ms.toFixed(0))]);
  }
  console.log(table(rows, '  '));
  const { heavyMs, others } = await besideHeavySearch(asker);
  const beside = `${median(others).toFixed(0)} ms, and ${Math.max(...others).toFixed(0)} at most`;
  console.log(
    `  The widest filter took ${heavyMs.toFixed(0)} ms to count. Other requests meanwhile took ${beside}.\n`,
  );
  return answers;
}

/** Grows one store through the sizes, and gives the answers at each. */
async function measure(
  title: string,
  environment: Environment,
  sizes: number[],
  rounds: number,
): Promise<Answer[][]> {
  const settings = readSettings(environment);
  const app = await createApp(settings, await createLog(settings));
  const matches = QUESTIONS.map(() => 0);
  const see = (site: Site): void => {
    for (const [index, question] of QUESTIONS.entries())
      if (question.holds(site)) (matches[index] as number)++;
  };
  const answers: Answer[][] = [];
  try {
    const corpus = await Corpus.create(app, settings, Math.max(...sizes));
    for (const size of sizes) {
      const [started, used] = [performance.now(), process.cpuUsage()];
      await corpus.growTo(size, see);
      const { user, system } = process.cpuUsage(used);
      const took = `${((performance.now() - started) / 1000).toFixed(0)} s, ${((user + system) / 1e6).toFixed(0)} s of CPU`;
      console.log(`${title}, ${size} domains (loaded in ${took})`);
      const server = await startServerProcess(environment, SERVER);
      const asker = { url: server.url, token: corpus.member.token, rounds };
      answers.push(await askAll(asker, matches).finally(() => server.stop()));
    }
  } finally {
    await app.close();
  }
  return answers;
}

async function onSqlite(environment: Environment, { domains, rounds }: Options): Promise<void> {
  const tenth = Math.ceil(domains / 10);
  const answers = await measure('SQLite', environment, [tenth, domains], rounds);
  for (const kind of ['page', 'count', 'facets'] as const) {
    const [before = NaN, ms = NaN] = answers.map((all) => Math.max(...all.map((answer) => answer.ms[kind])));
    const figure = `slowest ${kind} ${ms.toFixed(0)} ms, ${(ms / before).toFixed(1)} times that at ${tenth}`;
    target(figure, `under ${TARGET_MS[kind]} ms at 1,000,000`, ms < TARGET_MS[kind]);
  }
  await exportRate(environment, domains);
  console.log();
}

async function onCassandra(environment: Environment, { cassandraDomains, rounds }: Options): Promise<void> {
  const missing = missingForCassandra();
  if (missing) return console.log(`Cassandra was left out: ${missing}.`);
  const node = await startThrowawayCassandra();
  const own = { ...environment, BLUEFROG_STORE: 'cassandra', BLUEFROG_CASSANDRA_HOSTS: node.host };
  await measure('Cassandra', own, [cassandraDomains], rounds).finally(() => node.stop());
}

async function run(options: Options): Promise<void> {
  console.log(
    `A member asks over HTTP. Each time is the median of ${options.rounds}; facets are of five fields.\n`,
  );
  const net = await Testnet.start();
  const folder = await mkdtemp(join(tmpdir(), 'bluefrog-bench-'));
  const environment = {
    ...net.environment,
    BLUEFROG_DATA_DIR: folder,
    BLUEFROG_LOG_LEVEL: 'error',
    BLUEFROG_RATE_LIMIT_PER_MINUTE: '100000000',
  };
  try {
    if (options.store !== 'cassandra') await onSqlite(environment, options);
    if (options.store !== 'sqlite') await onCassandra(environment, options);
  } finally {
    await net.close();
    await rm(folder, { recursive: true, force: true });
  }
}

export const search = new Command('search')
  .description(
    'Ten questions of a large, skewed corpus: first page, count and facets. Then an export of all of it.',
  )
  .option('--domains <count>', 'on SQLite, which is also asked at a tenth of it', wholeNumber, 1_000_000)
  .option('--cassandra-domains <count>', 'on Cassandra', wholeNumber, 200_000)
  .option('--rounds <count>', 'timed rounds of each request', wholeNumber, 3)
  .addOption(new Option('--store <store>', 'only this one').choices(['sqlite', 'cassandra']))
  .action(run);
