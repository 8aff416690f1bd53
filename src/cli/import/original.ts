import { Command, InvalidArgumentError } from 'commander';
import { checkOriginal } from '../../app.ts';
import { SetupError } from '../../model/errors.ts';
import type { OriginalImport, OriginalReport } from '../../model/original-import.ts';
import { type CassandraSettings, type Environment, readSettings } from '../../model/settings.ts';
import { readEnvironment } from '../environment.ts';
import { printable, printJson, table } from '../output.ts';
import { withApp } from '../with-app.ts';

interface Options {
  hosts: string;
  dataCenter: string;
  keyspacePrefix?: string;
  username?: string;
  tls?: boolean;
  pageRows: number;
  dryRun?: boolean;
  restart?: boolean;
  json?: boolean;
}

const PASSWORD = 'ORIGINAL_CASSANDRA_PASSWORD';
const PROGRESS_EVERY_MS = 5000;

function pageRows(text: string): number {
  if (/^[1-9]\d*$/.test(text) && Number(text) <= 5000) return Number(text);
  throw new InvalidArgumentError('Give a whole number from 1 to 5000.');
}

/** Checked as the settings of our own cluster are, but named as the options that they came from. */
function sourceOf(options: Options, environment: Environment): CassandraSettings {
  if (options.hosts.trim() === '') throw new SetupError('--hosts is empty.');
  try {
    return readSettings({
      BLUEFROG_CASSANDRA_HOSTS: options.hosts,
      BLUEFROG_CASSANDRA_DATA_CENTER: options.dataCenter,
      BLUEFROG_CASSANDRA_KEYSPACE_PREFIX: options.keyspacePrefix,
      BLUEFROG_CASSANDRA_USERNAME: options.username,
      BLUEFROG_CASSANDRA_PASSWORD: environment[PASSWORD],
      BLUEFROG_CASSANDRA_TLS: String(options.tls ?? false),
    }).cassandra;
  } catch (error) {
    if (!(error instanceof SetupError)) throw error;
    const option = (_: string, name: string): string => `--${name.toLowerCase().replaceAll('_', '-')}`;
    throw new SetupError(error.message.replace(/BLUEFROG_CASSANDRA_(\w+)/g, option));
  }
}

function showProgress(): OriginalImport['onPage'] {
  let shownAt = performance.now();
  return (name, { taken, skipped, rejected }, problems) => {
    for (const problem of problems) console.error(printable(problem));
    if (performance.now() - shownAt < PROGRESS_EVERY_MS) return;
    shownAt = performance.now();
    console.error(`So far: ${taken + skipped + rejected} rows of ${name}.`);
  };
}

function printReport({ tables, otherTables, isResumed }: OriginalReport, isDryRun: boolean): void {
  const entries = Object.entries(tables);
  const counts = entries.map(([name, { taken, skipped, rejected, badValues, keptOurs }]) => [
    name,
    ...[taken, skipped, rejected, badValues, isDryRun ? '-' : keptOurs].map(String),
  ]);
  const leftOut = entries.flatMap(([name, report]) =>
    Object.entries(report.leftOut).map(([cause, count]) => [String(count), `${name}.${cause}`]),
  );
  console.log(table([['Table', 'Taken', 'Only failures', 'Rejected', 'Bad values', 'Kept ours'], ...counts]));
  if (leftOut.length > 0) console.log(`\nValues left out:\n${table(leftOut, '  ')}`);
  if (otherTables.length > 0) console.log(`\nTables left out: ${printable(otherTables.join(', '))}.`);
  if (isResumed) console.log('\nThis went on from an earlier run, and its counts include that one.');
  if (isDryRun) console.log('\nThis was a dry run: nothing was stored.');
}

async function run(options: Options): Promise<void> {
  const { dryRun = false, restart = false, json } = options;
  const environment = readEnvironment();
  const source = sourceOf(options, environment);
  const request = { source, restart, pageRows: options.pageRows, onPage: showProgress() };
  const finish = (report: OriginalReport): void => {
    if (json) printJson({ isDryRun: dryRun, ...report });
    else printReport(report, dryRun);
    if (!report.isFinished) throw new SetupError('The import was stopped. Run it again to go on.');
    if (Object.values(report.tables).some(({ rejected }) => rejected > 0))
      throw new SetupError(`Some rows were rejected.${dryRun ? '' : ' The others are stored.'}`);
  };
  if (dryRun) return finish(await checkOriginal({ ...request, stop: new AbortController().signal }));
  await withApp(environment, async (app, stop) => finish(await app.importOriginal({ ...request, stop })));
}

export const original = new Command('original')
  .description("Take in the data of an original Blue Frog's Cassandra, which is only read.")
  .requiredOption('--hosts <list>', 'its contact points, as host:port')
  .option('--data-center <name>', 'its local data centre', 'datacenter1')
  .option('--keyspace-prefix <text>', 'what comes before its domain_discovery, profiles and maps')
  .option('--username <role>', `the role to sign in as, whose password is in ${PASSWORD}`)
  .option('--tls', 'connect over TLS')
  .option('--page-rows <count>', 'rows to read, and store, at a time', pageRows, 500)
  .option('--dry-run', 'read and report, without opening our store')
  .option('--restart', 'begin anew, although an earlier import is unfinished')
  .option('--json', 'print JSON')
  .action(run);
