import { setTimeout as sleep } from 'node:timers/promises';
import { Audit } from './audit.ts';
import { useSharedNode } from './cassandra.ts';
import { SCANNERS } from './load.ts';
import type { Server } from './server.ts';
import type { Drill, Stage } from './stage.ts';

const KILLS = 8;
const LONGEST_LIFE_MS = 8000;
const LONGEST_START_MS = 2000;

/** Starts two servers at once, and checks that they share the load while nothing is wrong. */
export async function startPair(stage: Stage): Promise<{ pair: [Server, Server]; audit: Audit }> {
  const pair = await Promise.all([stage.start(), stage.start()]);
  const audit = new Audit(stage);
  await audit.begin();
  await stage.eventually('both processes scan', async () => {
    const runs = await Promise.all(pair.map((server) => server.metric('bluefrog_scans_total')));
    return runs.includes(0) ? [`they made ${runs.join(' and ')} runs`] : [];
  });
  return { pair, audit };
}

export const kill: Drill = {
  name: 'kill',
  description: 'kill -9 at random moments, on SQLite',
  async run(stage) {
    const killWhileStarting = async (): Promise<void> => {
      const server = await stage.spawn();
      await sleep(stage.random(LONGEST_START_MS));
      await stage.kill(server);
    };
    await killWhileStarting();
    let server = await stage.start();
    const audit = new Audit(stage);
    await audit.begin();
    const { isShort } = stage.options;
    for (let round = 0; round < (isShort ? 1 : KILLS); round++) {
      await sleep(stage.random(isShort ? stage.leaseMs : LONGEST_LIFE_MS));
      await stage.kill(server);
      if (stage.random(3) === 0) await killWhileStarting();
      server = await stage.start();
      // Work that meets five kills running is set aside, by design.
      if (round % 2 === 1) await audit.settle();
    }
    await audit.verify();
  },
};

export const twoProcesses: Drill = {
  name: 'two-processes',
  description: 'Two processes share scans and a feed on Cassandra, and each is killed in turn',
  async run(stage) {
    await useSharedNode(stage);
    const { pair, audit } = await startPair(stage);
    const reads = (): string[] => audit.load.log.requests.filter((path) => path.includes('get-entries'));
    await stage.until('the feed has been read for a while', () => reads().length >= 8);
    const starts = reads().map((path) => path.split('&')[0]);
    const repeated = reads().filter((_, at) => starts.indexOf(starts[at]) < at);
    stage.check('one process at a time reads the feed', repeated);

    // One of the two holds the feed, so in the full form it changes hands at least once.
    const { isShort } = stage.options;
    for (const victim of pair) {
      await sleep(stage.random(isShort ? stage.leaseMs : LONGEST_LIFE_MS));
      await stage.kill(victim);
      stage.options.say('One process is killed, and the other goes on alone.');
      await audit.verify();
      if (isShort) return;
      await stage.start();
      await audit.load.advance();
    }
    await audit.verify();
  },
};

export const freeze: Drill = {
  name: 'freeze',
  description: 'Each of two processes on Cassandra is frozen past its lease, then thawed',
  missing: () => (process.platform === 'win32' ? 'Windows has no SIGSTOP' : null),
  async run(stage) {
    await useSharedNode(stage);
    const { pair, audit } = await startPair(stage);
    const { load } = audit;
    const visits = (server: Server): Promise<number> => server.metric('bluefrog_visits_active');
    for (const victim of stage.options.isShort ? [pair[0]] : [...pair, ...pair]) {
      await load.stop();
      await audit.finished([...load.scanIds]);

      // The victim is frozen with a page in its hands, just as it asks for the last thing that it needs.
      const frozen = load.whenAsked(load.regulars, '/sitemap.xml').then(() => victim.child.kill('SIGSTOP'));
      victim.takesCalls = false;
      const asking = load.regulars.map((name) => load.requestScan(name, SCANNERS, victim));
      void Promise.allSettled(asking);
      await frozen;
      await load.advance();
      await sleep(stage.leaseMs + stage.random(stage.leaseMs));
      stage.options.say('One process is frozen, and the other goes on alone.');
      await load.stop();
      await audit.settle();

      victim.child.kill('SIGCONT');
      await stage.until('the thawed process has ended its visits', async () => (await visits(victim)) === 0);
      victim.takesCalls = true;
      // Nothing scans meanwhile, so a late write would stay to be seen.
      await sleep(stage.leaseMs / 2);
    }
    await audit.verify();
  },
};
