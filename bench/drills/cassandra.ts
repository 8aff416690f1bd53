import { randomBytes } from 'node:crypto';
import { connect, createServer } from 'node:net';
import { Session } from '../../src/datasources/cassandra/session.ts';
import { readSettings } from '../../src/model/settings.ts';
import { listen, type Listener, LOOPBACK } from '../../testnet/loopback.ts';
import type { Stage } from './stage.ts';

const DDL = { prepare: false, readTimeout: 120_000 };

export async function withSession<T>(host: string, use: (session: Session) => Promise<T>): Promise<T> {
  const session = await Session.connect(readSettings({ BLUEFROG_CASSANDRA_HOSTS: host }).cassandra);
  return use(session).finally(() => session.close());
}

/** Gives the servers keyspaces of their own on the node that drills share, and resolves to its address. */
export async function useSharedNode(stage: Stage): Promise<string> {
  const host = await stage.options.cassandraHost();
  const prefix = `drill${randomBytes(3).toString('hex')}_`;
  Object.assign(stage.settings, {
    BLUEFROG_STORE: 'cassandra',
    BLUEFROG_CASSANDRA_HOSTS: host,
    BLUEFROG_CASSANDRA_KEYSPACE_PREFIX: prefix,
  });
  stage.atEnd(() =>
    withSession(host, async (session) => {
      for (const keyspace of ['domain_discovery', 'profiles'])
        await session.run(`DROP KEYSPACE IF EXISTS ${prefix}${keyspace}`, [], DDL);
    }),
  );
  return host;
}

/** The network between the servers and a node. */
export class Relay {
  /** While true, connections stay open and bytes vanish. Only a cut ends that. */
  isSilent = false;
  readonly #target: URL;
  #listener: Listener | undefined;

  constructor(host: string) {
    this.#target = new URL(`tcp://${host}`);
  }

  get host(): string {
    return `${LOOPBACK}:${this.#listener?.port}`;
  }

  /** On the same port as before, if it has run already. */
  async open(): Promise<void> {
    this.isSilent = false;
    const server = createServer({ noDelay: true }, (near) => {
      const far = connect({ host: this.#target.hostname, port: Number(this.#target.port), noDelay: true });
      for (const [from, to] of [
        [near, far],
        [far, near],
      ] as const) {
        from.on('data', (bytes) => this.isSilent || to.write(bytes));
        from.on('error', () => to.destroy()).on('close', () => to.destroy());
      }
    });
    this.#listener = await listen(server, LOOPBACK, this.#listener?.port);
  }

  async cut(): Promise<void> {
    await this.#listener?.close();
  }
}
