import { once } from 'node:events';
import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { fileURLToPath } from 'node:url';
import autocannon from 'autocannon';
import { Command } from 'commander';
import { missingForCassandra } from '../../scripts/local-cassandra/jars.ts';
import { startThrowawayCassandra } from '../../scripts/local-cassandra/throwaway.ts';
import { table } from '../../src/cli/output.ts';
import { wholeNumber } from '../../src/cli/run-command.ts';
import { startStandIns } from '../../testnet/stand-ins.ts';
import { Testnet } from '../../testnet/testnet.ts';
import { median, percentile, target } from '../figures.ts';
import { post, type ServerProcess, startServerProcess } from '../server-process.ts';
import { DASHBOARD_QUERY, fillStore, TRACKED_SITES } from './corpus.ts';
import type { StoreReads } from './server.ts';

interface Options {
  rounds: number;
  seconds: number;
  cassandra: boolean;
}

interface Contender {
  executor: string;
  server: ServerProcess;
  rates: number[];
  latencies: number[];
}

interface Heat {
  title: string;
  others: string[];
  rows?: 'stored' | 'preloaded';
}

const CONNECTIONS = 16;
// Longer than the threads that check the data files at start stay.
const IDLE_MS = 20_000;

async function readsOf({ child }: ServerProcess): Promise<StoreReads> {
  child.send('reads');
  return ((await once(child, 'message')) as [StoreReads])[0];
}

function load(
  url: string,
  token: string,
  expectBody: string,
  seconds: number,
): Promise<{ rate: number; latencies: number[] }> {
  const latencies: number[] = [];
  const headers = { 'content-type': 'application/json', authorization: `Bearer ${token}` };
  const body = JSON.stringify({ query: DASHBOARD_QUERY });
  const options = { url: `${url}/graphql`, method: 'POST', headers, body, expectBody } as const;
  return new Promise((resolve, reject) => {
    autocannon({ ...options, connections: CONNECTIONS, duration: seconds }, (error: Error | null, result) => {
      if (error || result.errors + result.non2xx + result.mismatches > 0)
        reject(error ?? new Error('Some replies were wrong'));
      else resolve({ rate: latencies.length / result.duration, latencies });
    }).on('response', (_client, _status, _bytes, ms) => latencies.push(ms));
  });
}

/** Resolves to our rate over that of the first of `others`. */
async function compare(
  { title, others, rows: source = 'stored' }: Heat,
  token: string,
  settings: Record<string, string>,
  options: Options,
): Promise<number> {
  const contenders: Contender[] = [];
  try {
    for (const executor of ['compiled', ...others]) {
      const args = [fileURLToPath(new URL('./server.js', import.meta.url)), executor, source];
      contenders.push({
        executor,
        server: await startServerProcess(settings, args),
        rates: [],
        latencies: [],
      });
    }
    const [{ server: ours }] = contenders as [Contender];
    const before = await readsOf(ours);
    const expected = await (await post(ours.url, DASHBOARD_QUERY, {}, token)).text();
    const after = await readsOf(ours);
    if (expected.match(/"title":"Joinery/g)?.length !== 50)
      throw new Error(`The answer is not whole: ${expected.slice(0, 300)}`);

    // Round 0 only warms up. Taking turns spreads the machine's noise over all.
    for (let round = 0; round <= options.rounds; round++) {
      for (const { executor, server, rates, latencies } of contenders) {
        // Apollo ends its replies with a line break.
        const body = executor === 'mercurius' ? expected.trimEnd() : expected;
        const result = await load(server.url, token, body, options.seconds);
        if (round === 0) continue;
        rates.push(result.rate);
        for (const ms of result.latencies) latencies.push(ms);
      }
    }

    const reads = `${after.calls - before.calls} store reads for ${after.keys - before.keys} keys`;
    console.log(`${title}: ${Math.round(expected.length / 1000)} kB and ${reads} a request`);
    const [compiled = NaN, rival = NaN] = contenders.map(({ rates }) => median(rates));
    const rows = contenders.map(({ executor, rates, latencies }) => [
      executor,
      `${median(rates).toFixed(0)} (${Math.min(...rates).toFixed(0)} to ${Math.max(...rates).toFixed(0)})`,
      percentile(latencies, 0.99).toFixed(0),
      (compiled / median(rates)).toFixed(2),
    ]);
    console.log(`${table([['executor', 'requests/s', 'p99 ms', 'compiled / this'], ...rows], '  ')}\n`);
    return compiled / rival;
  } finally {
    await Promise.all(contenders.map(({ server }) => server.stop()));
  }
}

async function footprint(settings: Record<string, string>): Promise<void> {
  const startTimes: number[] = [];
  let idleMb = NaN;
  for (let run = 0; run < 5; run++) {
    const server = await startServerProcess(settings);
    startTimes.push(server.startMs);
    if (run === 0) idleMb = await sleep(IDLE_MS).then(() => server.residentMb());
    await server.stop();
  }
  const slowest = Math.max(...startTimes);
  target(
    `first answer after ${median(startTimes).toFixed(0)} ms, slowest of 5 ${slowest.toFixed(0)} ms`,
    'within 2,000',
    slowest < 2000,
  );
  target(`idle memory ${idleMb.toFixed(0)} MB`, 'under 200', idleMb < 200);
}

async function run(options: Options): Promise<void> {
  console.log(
    `50 of ${TRACKED_SITES} scanned sites, ${CONNECTIONS} connections, median of ${options.rounds} rounds of ${options.seconds} s\n`,
  );
  const net = await Testnet.start();
  const standIns = await startStandIns(net);
  const folder = await mkdtemp(join(tmpdir(), 'bluefrog-bench-'));
  const settings = {
    ...net.environment,
    ...standIns.environment,
    // A server with a feed is not idle.
    BLUEFROG_CERTSTREAM_URL: '',
    BLUEFROG_DATA_DIR: folder,
    BLUEFROG_CHROME_PATH: join(folder, 'no-browser'),
    // The limiter still counts each request; it must only not refuse the load.
    BLUEFROG_RATE_LIMIT_PER_MINUTE: '100000000',
  };
  try {
    const token = await fillStore(net, settings);
    const onSqlite = { title: 'SQLite', others: ['stock', 'stock, no cache control', 'mercurius'] };
    const ratio = await compare(onSqlite, token, settings, options);
    const preloaded: Heat = { title: 'Preloaded rows', others: ['mercurius'], rows: 'preloaded' };
    const peerRatio = await compare(preloaded, token, settings, options);
    const missing = options.cassandra ? missingForCassandra() : '--no-cassandra was given';
    const node = missing ? null : await startThrowawayCassandra();
    if (node === null) console.log(`Cassandra: not measured, as ${missing}.\n`);
    else {
      const onCassandra = { ...settings, BLUEFROG_STORE: 'cassandra', BLUEFROG_CASSANDRA_HOSTS: node.host };
      await fillStore(net, onCassandra)
        .then((key) => compare({ title: 'Cassandra', others: ['stock'] }, key, onCassandra, options))
        .finally(() => node.stop());
    }
    target(`${ratio.toFixed(2)} times the stock executor on SQLite`, '2 or more', ratio >= 2);
    target(`${peerRatio.toFixed(2)} times mercurius on preloaded rows`, '0.8 or more', peerRatio >= 0.8);
    await footprint(settings);
  } finally {
    await Promise.all([net.close(), standIns.close()]);
    await rm(folder, { recursive: true, force: true });
  }
}

export const api = new Command('api')
  .description(
    "The dashboard query on the compiled executor, on Apollo's own and on mercurius, then start-up time and idle memory.",
  )
  .option('--rounds <count>', 'timed rounds for each', wholeNumber, 5)
  .option('--seconds <count>', 'the length of a round', wholeNumber, 4)
  .option('--no-cassandra', 'measure SQLite only')
  .action(run);
