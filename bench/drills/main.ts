import { randomInt } from 'node:crypto';
import { Argument, Command } from 'commander';
import { missingForCassandra } from '../../scripts/local-cassandra/jars.ts';
import type { LocalNode } from '../../scripts/local-cassandra/node.ts';
import { startThrowawayCassandra } from '../../scripts/local-cassandra/throwaway.ts';
import { runCommand, wholeNumber } from '../../src/cli/run-command.ts';
import { chromium } from './chromium.ts';
import { dns } from './dns.ts';
import { fullDisk } from './full-disk.ts';
import { cassandraCut, cassandraRestart, nodeLoss } from './outages.ts';
import { freeze, kill, twoProcesses } from './processes.ts';
import { type DrillOptions, runDrill } from './stage.ts';

const ON_SHARED_NODE = [twoProcesses, freeze, cassandraCut];
const DRILLS = [kill, fullDisk, dns, chromium, ...ON_SHARED_NODE, cassandraRestart, nodeLoss];

async function run(names: string[], given: { seed?: number; cassandra?: string }): Promise<void> {
  const seed = given.seed ?? randomInt(1_000_000);
  let node: Promise<LocalNode> | undefined;
  const options: DrillOptions = {
    seed,
    isShort: false,
    cassandraHost: async () =>
      given.cassandra ?? (await (node ??= startThrowawayCassandra({ isShortLived: true }))).host,
    say: (line) => console.log(`  ${line}`),
  };
  // An interrupted drill must still unmount its disk and end its processes.
  const stop = new AbortController();
  for (const signal of ['SIGINT', 'SIGTERM']) process.on(signal, () => stop.abort(new Error('Interrupted')));

  const verdicts: string[] = [];
  for (const drill of DRILLS.filter(({ name }) => names.length === 0 || names.includes(name))) {
    if (stop.signal.aborted) break;
    const needsNode = ON_SHARED_NODE.includes(drill) && given.cassandra === undefined;
    const missing = drill.missing?.() ?? (needsNode ? missingForCassandra() : null);
    console.log(`\n${drill.name}: ${drill.description} (--seed ${seed})`);
    const started = performance.now();
    const hasPassed = missing === null && (await runDrill(drill, options, stop.signal)).length === 0;
    const seconds = Math.round((performance.now() - started) / 1000);
    const verdict = `${hasPassed ? 'passed ' : 'FAILED '} ${drill.name}, in ${seconds} s`;
    verdicts.push(missing === null ? verdict : `NOT RUN ${drill.name}: ${missing}`);
    if (!hasPassed) process.exitCode = 1;
  }
  await node?.then((started) => started.stop()).catch(() => undefined);
  console.log(`\n${verdicts.join('\n')}`);
  // A drill that was given up may still be waiting for something.
  process.exit();
}

await runCommand(
  new Command('npm run drill --')
    .description('Fault drills on real servers, on loopback only. It exits with 1 unless all run and pass.')
    .addArgument(new Argument('[names...]', 'by default all').choices(DRILLS.map(({ name }) => name)))
    .option('--seed <number>', 'picks the same moments for the faults as an earlier run', wholeNumber)
    .option('--cassandra <host:port>', 'a node for the drills that do not stop theirs')
    .action(run),
);
