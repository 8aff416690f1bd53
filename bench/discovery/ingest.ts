import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { Command, Option } from 'commander';
import { missingForCassandra } from '../../scripts/local-cassandra/jars.ts';
import { startThrowawayCassandra } from '../../scripts/local-cassandra/throwaway.ts';
import { wholeNumber } from '../../src/cli/run-command.ts';
import { openStore } from '../../src/datasources/open-store.ts';
import { siblingModule, Thread } from '../../src/datasources/threads.ts';
import { readSettings } from '../../src/model/settings.ts';
import { percentile, target } from '../figures.ts';
import { post, startServerProcess } from '../server-process.ts';
import type { Firehose } from './firehose.ts';
import { countStored, nameAt } from './names.ts';
import { measured, type Usage, usageOf } from './usage.ts';

interface Options {
  seconds: number;
  rate: number;
  store?: 'sqlite' | 'cassandra';
}

interface Result extends Usage {
  messages: number;
  names: number;
  stored: number;
  dropped: number;
  /** From the first message until the feed's counts tell of the last. */
  tookSeconds: number;
  latencies: number[];
}

const WARM_UP_REQUESTS = 50;
const API_EVERY_MS = 20;
// A batch gathers for a second, and counts are saved every two.
const CATCH_UP_SECONDS = 5;
const GIVE_UP_MS = 300_000;
const QUERY = 'query ($name: String!) { domain(name: $name) { name discovery { firstSeenAt subdomains } } }';

async function feedCounts(url: string): Promise<Record<string, number>> {
  type Jobs = { name: string; counts: { name: string; value: number }[] }[];
  const { data } = (await (await post(url, '{ jobs { name counts { name value } } }')).json()) as {
    data: { jobs: Jobs };
  };
  const counts = data.jobs.find(({ name }) => name === 'certstream')?.counts ?? [];
  return Object.fromEntries(counts.map(({ name, value }) => [name, value]));
}

/** On a fixed beat, so that a stall counts for every request that it holds up. */
function keepAsking(url: string): () => Promise<number[]> {
  const latencies: Promise<number>[] = [];
  const ask = async (): Promise<number> => {
    const started = performance.now();
    const reply = (await (await post(url, QUERY, { name: nameAt(latencies.length) })).json()) as object;
    return 'errors' in reply ? Infinity : performance.now() - started;
  };
  const beat = setInterval(() => latencies.push(ask().catch(() => Infinity)), API_EVERY_MS);
  return () => {
    clearInterval(beat);
    return Promise.all(latencies);
  };
}

async function measure(storeSettings: Record<string, string>, { rate, seconds }: Options): Promise<Result> {
  const firehose = new Thread<Firehose>(siblingModule(import.meta.url, './firehose'));
  // The names exist nowhere, so they are collected and not scanned.
  const feed = { BLUEFROG_CERTSTREAM_URL: await firehose.call('start'), BLUEFROG_DISCOVERY_SCAN: 'false' };
  const server = await startServerProcess({ ...storeSettings, ...feed }, measured('serve'));
  const usage = usageOf(server.child);
  let run: Omit<Result, 'stored' | keyof Usage>;
  try {
    await firehose.call('whenConnected');
    for (let index = 0; index < WARM_UP_REQUESTS; index++)
      await (await post(server.url, QUERY, { name: nameAt(index) })).text();
    const [started, stopAsking] = [performance.now(), keepAsking(server.url)];
    const sent = await firehose.call('send', rate, seconds);
    const latencies = await stopAsking();
    let counts: Record<string, number> = {};
    // Each message has two hosts, and each host ends in one of these counts.
    const settled = (): number => (counts.admitted ?? 0) + (counts.repeats ?? 0) + (counts.dropped ?? 0);
    while (settled() < 2 * sent.messages && performance.now() - started < seconds * 1000 + GIVE_UP_MS)
      counts = await sleep(100).then(() => feedCounts(server.url));
    run = {
      ...sent,
      latencies,
      dropped: counts.dropped ?? 0,
      tookSeconds: (performance.now() - started) / 1000,
    };
  } finally {
    await server.stop();
    await firehose.stop();
  }
  const store = await openStore(readSettings(storeSettings));
  return {
    ...run,
    ...(await usage),
    stored: await countStored(store, run.names).finally(() => store.close()),
  };
}

function summarise(
  store: string,
  { messages, names, stored, dropped, tookSeconds, cpuSeconds }: Result,
): void {
  const perSecond = (count: number): number => Math.round(count / tookSeconds);
  console.log(
    `${store}: ${perSecond(messages)} messages and ${perSecond(stored)} new names a second, catching up included;`,
    `${stored} of ${names} names stored, ${dropped} hosts dropped, ${Math.round((cpuSeconds / messages) * 1e6)} µs of CPU a message`,
  );
}

async function onSqlite(options: Options): Promise<void> {
  const folder = await mkdtemp(join(tmpdir(), 'bluefrog-bench-'));
  const result = await measure({ BLUEFROG_DATA_DIR: folder }, options).finally(() =>
    rm(folder, { recursive: true }),
  );
  const { names, stored, dropped, peakMb, latencies } = result;
  const [behind, p99] = [result.tookSeconds - options.seconds, percentile(latencies, 0.99)];
  summarise('SQLite', result);
  target(
    `${options.rate} messages a second for ${options.seconds} s, all dealt with ${behind.toFixed(1)} s after the last`,
    `10000 a second, none dropped, within ${CATCH_UP_SECONDS} s`,
    options.rate >= 10_000 && dropped === 0 && behind < CATCH_UP_SECONDS,
  );
  target(`${stored} new names found in the store`, `all ${names}`, stored === names);
  target(`${Math.round(peakMb)} MB at the peak`, 'under 500 MB', peakMb < 500);
  target(`API p99 ${p99.toFixed(0)} ms over ${latencies.length} requests`, 'under 100 ms', p99 < 100);
}

async function onCassandra(options: Options): Promise<void> {
  const missing = missingForCassandra();
  if (missing) return console.log(`Cassandra was left out: ${missing}.`);
  const node = await startThrowawayCassandra();
  const settings = { BLUEFROG_STORE: 'cassandra', BLUEFROG_CASSANDRA_HOSTS: node.host };
  summarise('Cassandra', await measure(settings, options).finally(() => node.stop()));
}

export const ingest = new Command('ingest')
  .description('Send CertStream messages, one name in five new, to a server that is also answering queries.')
  .option('--seconds <count>', 'how long to send', wholeNumber, 60)
  .option('--rate <count>', 'messages a second', wholeNumber, 10_000)
  .addOption(new Option('--store <store>', 'only this one').choices(['sqlite', 'cassandra']))
  .action(async (options: Options) => {
    if (options.store !== 'cassandra') await onSqlite(options);
    if (options.store !== 'sqlite') await onCassandra(options);
  });
