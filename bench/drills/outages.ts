import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { missingForCassandra } from '../../scripts/local-cassandra/jars.ts';
import { type LocalNode, type NodeOptions, startCassandra } from '../../scripts/local-cassandra/node.ts';
import { freePort } from '../../testnet/loopback.ts';
import type { Audit } from './audit.ts';
import { makeLargerKeyspace, Relay, useSharedNode, withSession } from './cassandra.ts';
import { startPair } from './processes.ts';
import type { Drill, Stage } from './stage.ts';

const NODES = 3;

/** Waits out an outage of the store that has just begun, until every lease has run out. */
async function endure(stage: Stage, { load }: Audit, when: string): Promise<void> {
  const [leasesOver, refused] = [sleep(stage.leaseMs), load.refusedCalls];
  await stage.expectReadiness(503, when);
  await stage.until('a call is refused', () => load.refusedCalls > refused);
  await leasesOver;
}

/** Gives the function that starts the node, the first time and again. */
function ownNode(
  stage: Stage,
  options: Omit<NodeOptions, 'folder' | 'durable' | 'heapMb'>,
): () => Promise<LocalNode> {
  const folder = join(stage.folder, `cassandra-${options.member?.index ?? 0}`);
  let node: LocalNode | undefined;
  stage.atEnd(() => node?.kill());
  const heapMb = options.member ? 768 : 1024;
  return async () =>
    (node = await startCassandra({ ...options, folder, heapMb, durable: true, isShortLived: true }));
}

export const cassandraCut: Drill = {
  name: 'cassandra-cut',
  description: 'The network between two processes and Cassandra is cut, and later goes silent',
  async run(stage) {
    const relay = new Relay(await useSharedNode(stage));
    await relay.open();
    stage.atEnd(() => relay.cut());
    stage.settings.BLUEFROG_CASSANDRA_HOSTS = relay.host;
    const { audit } = await startPair(stage);

    await relay.cut();
    await endure(stage, audit, 'while the network is cut');
    await relay.open();
    await audit.verify();
    if (stage.options.isShort) return;

    await audit.load.advance();
    relay.isSilent = true;
    await endure(stage, audit, 'while the network is silent');
    await relay.cut();
    await relay.open();
    await audit.verify();
  },
};

export const cassandraRestart: Drill = {
  name: 'cassandra-restart',
  description: 'Cassandra is stopped and restarted under two processes, then killed and restarted',
  missing: missingForCassandra,
  async run(stage) {
    const start = ownNode(stage, { port: await freePort(), storagePort: await freePort() });
    let node = await start();
    Object.assign(stage.settings, { BLUEFROG_STORE: 'cassandra', BLUEFROG_CASSANDRA_HOSTS: node.host });
    const { audit } = await startPair(stage);
    for (const end of stage.options.isShort ? (['kill'] as const) : (['stop', 'kill'] as const)) {
      await audit.load.advance();
      await node[end]();
      await endure(stage, audit, `after the node's ${end}`);
      node = await start();
      await audit.verify();
    }
  },
};

export const nodeLoss: Drill = {
  name: 'node-loss',
  description: 'One Cassandra node of three is killed, at replication 3 and quorum',
  missing: () => (process.platform === 'linux' ? missingForCassandra() : 'it needs 127.0.0.2 and 127.0.0.3'),
  async run(stage) {
    const ports = { port: await freePort(), storagePort: await freePort() };
    const member = (index: number): (() => Promise<LocalNode>) =>
      ownNode(stage, { ...ports, member: { index, of: NODES } });
    const starts = [member(0), member(1), member(2)] as const;
    Object.assign(stage.settings, {
      BLUEFROG_STORE: 'cassandra',
      BLUEFROG_CASSANDRA_REPLICATION_FACTOR: String(NODES),
      BLUEFROG_CASSANDRA_CONSISTENCY: 'quorum',
    });
    const first = await starts[0]();
    await withSession(first.host, makeLargerKeyspace, stage.settings);
    const nodes = [first, ...(await Promise.all([starts[1](), starts[2]()]))];
    const viewOf = ({ host }: LocalNode): Promise<string[]> =>
      withSession(host, async (session) =>
        (await session.all('SELECT schema_version FROM system.peers_v2')).map((row) =>
          String(row.schema_version),
        ),
      );
    await stage.until('the nodes have met, and share one schema', async () => {
      const views = await Promise.all(nodes.map(viewOf));
      return views.every((peers) => peers.length === NODES - 1) && new Set(views.flat()).size === 1;
    });
    stage.options.say('Three nodes are up.');
    stage.settings.BLUEFROG_CASSANDRA_HOSTS = nodes.map(({ host }) => host).join();
    const { audit } = await startPair(stage);

    const lost = stage.random(NODES);
    await nodes[lost]?.kill();
    stage.options.say('One node is lost.');
    await audit.verify();
    if (stage.options.isShort) return;

    // The node that returns has missed writes, and each quorum from then on includes it.
    await audit.load.advance();
    await nodes[(lost + 1) % NODES]?.kill();
    await endure(stage, audit, 'with two nodes lost');
    await starts[lost]?.();
    await audit.verify();
  },
};
