import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { Command, InvalidArgumentError } from 'commander';
import { createClient } from 'graphql-ws';
import WebSocket from 'ws';
import { wholeNumber } from '../../src/cli/run-command.ts';
import { messageOf } from '../../src/model/errors.ts';
import { CertStreamServer } from '../../testnet/certstream.ts';
import { canonical, page, routes } from '../../testnet/handlers.ts';
import { Registry } from '../../testnet/registry.ts';
import { Testnet } from '../../testnet/testnet.ts';
import { scramble } from '../discovery/names.ts';
import { target } from '../figures.ts';
import { ask, type ServerProcess, startServerProcess, TOKEN } from '../server-process.ts';
import { type Figures, scrape, summarise } from './samples.ts';
import { seedSchedule } from './seed.ts';

const EVERY_MS = {
  scheduled: 1000,
  newName: 2000,
  certificate: 50,
  query: 200,
  request: 3000,
  browser: 60_000,
};
const SCRAPE_MS = 2000;
const LEAD_MS = 10_000;
const BASELINE_MINUTE = 5;
const MAX_CHANGE = 0.15;
const SITES_PER_CERTIFICATE = 25;
const REQUESTED_SITES = 50;
const FIELDS =
  'name availability { status } site { title } technologies { name } checks { scanner nextDueAt }';
const TEXT = '<p>We build fitted kitchens and staircases. <a href="/contact/">Contact us</a></p>'.repeat(100);

function addSites(net: Testnet, kind: string, count: number): string[] {
  const names = Array.from({ length: count }, (_, index) => `${kind}-${index}.test`);
  for (let start = 0; start < count; start += SITES_PER_CERTIFICATE) {
    const batch = names.slice(start, start + SITES_PER_CERTIFICATE);
    const certificate = { names: batch.flatMap((name) => [name, `www.${name}`]) };
    for (const name of batch) {
      const pages = routes({
        '/': page(name, TEXT),
        '/contact/': page('Contact', `Write to office@${name}`),
      });
      net.add({ name, certificate, handler: canonical(`https://${name}`, pages) });
    }
  }
  return names;
}

/** Requests a scan, and follows it to its end over a websocket of its own. */
async function scanAndFollow(url: string, domain: string, scanners: string[]): Promise<void> {
  const { scanRequest } = await ask<{ scanRequest: { scan: { id: string } } }>(
    url,
    'mutation ($input: ScanRequestInput!) { scanRequest(input: $input) { scan { id } } }',
    { input: { domain, scanners } },
  );
  const client = createClient({
    url: `${url.replace('http', 'ws')}/graphql`,
    webSocketImpl: WebSocket,
    connectionParams: { authorization: `Bearer ${TOKEN}` },
    retryAttempts: 0,
  });
  const query = 'subscription ($id: ID!) { scanUpdated(id: $id) { state } }';
  for await (const { errors } of client.iterate({ query, variables: scanRequest.scan }))
    if (errors) throw new Error(JSON.stringify(errors));
}

/** How many of the names have a stored probe that found them up. */
async function countUp(url: string, names: string[]): Promise<number> {
  type Found = { domain: { availability: { status: string } | null } | null };
  let up = 0;
  for (const name of names) {
    const query = 'query ($name: String!) { domain(name: $name) { availability { status } } }';
    if ((await ask<Found>(url, query, { name })).domain?.availability?.status === 'UP') up++;
    // Within the API's rate limit.
    await sleep(10);
  }
  return up;
}

/** Prints and gives each minute's figures. */
async function watch(url: string, minutes: number): Promise<Figures[]> {
  const [summaries, started]: [Figures[], number] = [[], performance.now()];
  let cpu = 0;
  for (let minute = 1; minute <= minutes; minute++) {
    const scrapes: Figures[] = [];
    do scrapes.push(await sleep(SCRAPE_MS).then(() => scrape(url)));
    while (performance.now() - started < minute * 60_000);
    const [summary, cpuBefore] = [summarise(scrapes), cpu];
    cpu = scrapes.at(-1)?.get('process_cpu_seconds_total') ?? NaN;
    const figures = [...summary].map(([name, value]) => `${value.toFixed(0)} ${name}`);
    console.log(`minute ${minute}: ${figures.join(', ')}, ${((cpu - cpuBefore) / 60).toFixed(2)} cores`);
    summaries.push(summary);
  }
  return summaries;
}

async function run({ minutes }: { minutes: number }): Promise<void> {
  const folder = await mkdtemp(join(tmpdir(), 'bluefrog-bench-'));
  const [net, feed] = [await Testnet.start(), await new CertStreamServer().start()];
  const registry = await Registry.start(net);
  const timers: NodeJS.Timeout[] = [];
  let server: ServerProcess | undefined;
  try {
    const countFor = (everyMs: number): number => (minutes * 60_000) / everyMs;
    const tracked = addSites(net, 'tracked', countFor(EVERY_MS.scheduled));
    const found = addSites(net, 'found', countFor(EVERY_MS.newName));
    const asked = addSites(net, 'asked', REQUESTED_SITES);
    const settings = {
      ...{ ...net.environment, ...registry.environment, ...feed.environment },
      ...{ BLUEFROG_DATA_DIR: folder, BLUEFROG_CRTSH_URL: 'off' },
    };
    await seedSchedule(settings, tracked, { leadMs: LEAD_MS, everyMs: EVERY_MS.scheduled });
    const { url } = (server = await startServerProcess(settings));
    while (feed.clients.size === 0) await sleep(100);

    const [errors, running] = [[] as string[], new Set<Promise<unknown>>()];
    let [calls, announced] = [0, 0];
    const pick = (names: string[], turn: number, among = names.length): string =>
      names[scramble(turn) % among] ?? '';
    const every = (ms: number, task: (turn: number) => Promise<unknown> | void): void => {
      let turn = 0;
      const tick = (): void => {
        const call = task(turn++)?.catch((error: unknown) => errors.push(messageOf(error)));
        if (!call) return;
        calls++;
        running.add(call);
        void call.then(() => running.delete(call));
      };
      timers.push(setInterval(tick, ms));
    };
    every(EVERY_MS.newName, () => feed.announce(found.slice(announced, ++announced)));
    every(EVERY_MS.certificate, (turn) => {
      if (announced > 0)
        feed.announce([`host-${turn % 7}.${pick(found, turn, Math.min(announced, found.length))}`]);
    });
    every(EVERY_MS.query, (turn) =>
      turn % 5 === 0
        ? ask(url, `{ domains(first: 20) { nodes { ${FIELDS} } } }`)
        : ask(url, `query ($name: String!) { domain(name: $name) { ${FIELDS} } }`, {
            name: pick(tracked, turn),
          }),
    );
    every(EVERY_MS.request, (turn) => scanAndFollow(url, pick(asked, turn), ['probe', 'site', 'tech']));
    every(EVERY_MS.browser, (turn) => scanAndFollow(url, pick(asked, turn), ['screenshot']));

    const summaries = await watch(url, minutes);
    timers.splice(0).forEach(clearInterval);
    await Promise.all([...running, sleep(2 * LEAD_MS)]);

    console.log();
    const baseline = Math.min(BASELINE_MINUTE, minutes - 1);
    for (const [name, before] of summaries[baseline - 1] ?? []) {
      const change = (summaries.at(-1)?.get(name) ?? NaN) / before - 1;
      const figure = `${name}: ${change < 0 ? '' : '+'}${(change * 100).toFixed(1)}% since minute ${baseline}`;
      target(figure, `no more than +${MAX_CHANGE * 100}%`, change <= MAX_CHANGE);
    }
    for (const [kind, names] of Object.entries({
      scheduled: tracked,
      discovered: found.slice(0, announced),
    })) {
      const up = await countUp(url, names);
      target(`${up} of ${names.length} ${kind} domains were scanned, and are up`, 'all', up === names.length);
    }
    target(
      `${errors.length} of ${calls} API calls failed ${errors[0] ?? ''}`.trim(),
      'none',
      errors.length === 0,
    );
  } finally {
    timers.forEach(clearInterval);
    await server?.stop();
    await Promise.all([net.close(), feed.close(), registry.close()]);
    await rm(folder, { recursive: true, force: true });
  }
}

function twoOrMore(text: string): number {
  if (wholeNumber(text) < 2) throw new InvalidArgumentError('It must be 2 or more.');
  return Number(text);
}

export const soak = new Command('soak')
  .description('A feed, scheduled scans and API load at a steady rate. Memory and handles must stay level.')
  .option('--minutes <count>', 'how long', twoOrMore, 30)
  .action(run);
