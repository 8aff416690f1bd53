import { type ChildProcess, fork } from 'node:child_process';
import { once } from 'node:events';
import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { Command } from 'commander';
import pLimit from 'p-limit';
import { wholeNumber } from '../../src/cli/run-command.ts';
import { percentile, target } from '../figures.ts';
import { ask, type ServerProcess, startServerProcess } from '../server-process.ts';
import { httpxRate, requireLoopbackOnly } from './httpx.ts';
import { CONCURRENCY, LATENCY_MS, siteNames, SITEMAP_PAGES } from './plan.ts';

interface Found {
  name: string;
  availability: { status: string } | null;
  site: { title: string; emails: string[]; sitemapPageCount: number } | null;
  technologies: { name: string }[] | null;
}

const HTTPX_SITES = 300;
const REQUESTS_PER_CALL = 10;
const CALLS_AT_ONCE = 8;
const API_EVERY_MS = 100;
const FIELDS = 'name availability { status } site { title emails sitemapPageCount } technologies { name }';

async function nextMessage<T>(child: ChildProcess): Promise<T> {
  const ended = once(child, 'exit').then(() => Promise.reject(new Error('A benchmark process ended early')));
  ended.catch(() => undefined);
  return ((await Promise.race([once(child, 'message'), ended])) as [T])[0];
}

async function requestScans(server: ServerProcess, names: string[]): Promise<string[]> {
  const input = (index: number): string => `{domain: $n${index}, scanners: ["probe", "site", "tech"]}`;
  const fields = names.map((_, index) => `s${index}: scanRequest(input: ${input(index)}) { scan { id } }`);
  const mutation = `mutation (${names.map((_, index) => `$n${index}: String!`).join()}) { ${fields.join(' ')} }`;
  const variables = Object.fromEntries(names.map((name, index) => [`n${index}`, name]));
  const data = await ask<Record<string, { scan: { id: string } }>>(server.url, mutation, variables);
  return Object.values(data).map(({ scan }) => scan.id);
}

/** Requests every scan through the API, and resolves when all have finished. */
async function scanAll(server: ServerProcess, names: string[]): Promise<void> {
  const calls = Map.groupBy(names, (_, index) => Math.floor(index / REQUESTS_PER_CALL)).values();
  const ids = (await pLimit(CALLS_AT_ONCE).map(calls, (some) => requestScans(server, some))).flat();
  // Scans start in order, so only the last few can outlast the very last. The stored rows are checked afterwards.
  for (const id of ids.slice(-(CONCURRENCY + CALLS_AT_ONCE * REQUESTS_PER_CALL)).reverse()) {
    const state = async (): Promise<string> =>
      (
        await ask<{ scan: { state: string } }>(server.url, 'query ($id: ID!) { scan(id: $id) { state } }', {
          id,
        })
      ).scan.state;
    while ((await state()) !== 'FINISHED') await sleep(100);
  }
}

/** Reads a page of results at a steady pace until `work` ends, and notes each latency and the peak memory. */
async function watch(
  server: ServerProcess,
  work: Promise<void>,
): Promise<{ latencies: number[]; peakMb: number }> {
  const answers: Promise<number>[] = [];
  let peakMb = 0;
  const timed = async (started: number): Promise<number> => {
    await ask(server.url, `{ domains(first: 20) { nodes { ${FIELDS} } } }`);
    return performance.now() - started;
  };
  const timers = [
    setInterval(() => answers.push(timed(performance.now())), API_EVERY_MS),
    setInterval(() => (peakMb = Math.max(peakMb, server.residentMb())), 1000),
  ];
  await work.finally(() => timers.forEach(clearInterval));
  return { latencies: await Promise.all(answers), peakMb };
}

async function countRight(server: ServerProcess): Promise<number> {
  type Page = { domains: { nodes: Found[]; pageInfo: { hasNextPage: boolean; endCursor: string } } };
  const query = `query ($after: String) { domains(first: 1000, after: $after) { nodes { ${FIELDS} } pageInfo { hasNextPage endCursor } } }`;
  const isRight = ({ name, availability, site, technologies }: Found): boolean =>
    availability?.status === 'UP' &&
    site?.title === `Fitted furniture | ${name}` &&
    site.emails.join() === `office@${name}` &&
    site.sitemapPageCount === SITEMAP_PAGES &&
    ['WordPress', 'Nginx', 'jQuery'].every((wanted) => technologies?.some((found) => found.name === wanted));
  let right = 0;
  for (let after: string | null = null; ;) {
    const { domains }: Page = await ask<Page>(server.url, query, { after });
    right += domains.nodes.filter(isRight).length;
    if (!domains.pageInfo.hasNextPage) return right;
    after = domains.pageInfo.endCursor;
  }
}

async function run({ sites: count, httpx }: { sites: number; httpx?: string }): Promise<void> {
  if (httpx) requireLoopbackOnly();
  console.log(`${count} sites, ${LATENCY_MS} ms a reply, pages of 50 kB, ${CONCURRENCY} sites at once\n`);
  const folder = await mkdtemp(join(tmpdir(), 'bluefrog-bench-'));
  const sites = fork(new URL('./sites.js', import.meta.url), [String(count)]);
  const requestsSeen = async (): Promise<string[]> => (
    sites.send('requests'),
    (await nextMessage<string[]>(sites)).sort()
  );
  let server: ServerProcess | undefined;
  try {
    const settings = { ...(await nextMessage<Record<string, string>>(sites)), BLUEFROG_DATA_DIR: folder };
    const bare = fork(new URL('./bare-client.js', import.meta.url), [String(count)], { env: settings });
    const bareRate = count / (await nextMessage<number>(bare));
    const bareRequests = await requestsSeen();
    console.log(`bare client: ${bareRate.toFixed(1)} sites/s, ${bareRequests.length} requests`);
    const peerRate = httpx ? await httpxRate(httpx, siteNames(Math.min(count, HTTPX_SITES)), settings) : null;
    if (peerRate) console.log(`httpx:       ${peerRate.toFixed(1)} sites/s, one request each`);
    await requestsSeen();

    server = await startServerProcess({ ...settings, BLUEFROG_CONCURRENCY: String(CONCURRENCY) });
    const started = performance.now();
    const { latencies, peakMb } = await watch(server, scanAll(server, siteNames(count)));
    const rate = count / ((performance.now() - started) / 1000);
    const requests = await requestsSeen();
    console.log(`Blue Frog:   ${rate.toFixed(1)} sites/s, ${requests.length} requests\n`);

    const [right, p99] = [await countRight(server), percentile(latencies, 0.99)];
    target(`${right} of ${count} stored rows are right`, 'all', right === count);
    target('both clients made the same requests', 'yes', requests.join() === bareRequests.join());
    const share = `${(rate / bareRate).toFixed(2)} of the bare client's rate`;
    target(share, 'half or more', rate / bareRate >= 1 / 2);
    target(share, 'two thirds or more', rate / bareRate >= 2 / 3);
    if (peerRate) target(`${(rate / peerRate).toFixed(1)} times httpx`, '7 or more', rate / peerRate >= 7);
    target(`peak memory ${peakMb.toFixed(0)} MB`, 'under 700', peakMb < 700);
    target(`API p99 ${p99.toFixed(0)} ms over ${latencies.length} queries`, 'under 100', p99 < 100);
  } finally {
    await server?.stop();
    if (sites.connected) sites.disconnect();
    await rm(folder, { recursive: true, force: true });
  }
}

export const scan = new Command('scan')
  .description(
    'Testnet sites through probe, site and tech into SQLite, beside a bare client that makes the same requests.',
  )
  .option('--sites <count>', 'how many', wholeNumber, 5000)
  .option('--httpx <path>', "ProjectDiscovery's httpx, to time beside them")
  .action(run);
