// The real app with the executor named on the command line. It tells its parent how often it has read the store.
import { ApolloServerPluginCacheControlDisabled } from '@apollo/server/plugin/disabled';
import { createApp } from '../../src/app.ts';
import { createLog } from '../../src/cli/environment.ts';
import type { Table } from '../../src/datasources/tables/table.ts';
import { readSettings } from '../../src/model/settings.ts';
import type { Execution } from '../../src/server/apollo.ts';
import { compiledExecutor } from '../../src/server/compiled-executor.ts';

export interface StoreReads {
  calls: number;
  /** Rows or partitions asked for. On Cassandra, each is a query. */
  keys: number;
}

const EXECUTIONS: Record<string, Execution> = {
  compiled: compiledExecutor,
  stock: () => [],
  'stock, no cache control': () => [ApolloServerPluginCacheControlDisabled()],
};

const settings = readSettings(process.env);
const app = await createApp(settings, await createLog(settings));
const [executor = '', rows] = process.argv.slice(2);
const preloaded = new Map<string, unknown>();
const reads: StoreReads = { calls: 0, keys: 0 };

for (const method of ['getMany', 'getPartitions', 'range', 'countPartition', 'scan', 'search'] as const) {
  const read = app.store[method].bind(app.store) as (...args: unknown[]) => never;
  app.store[method] = (...args: unknown[]): never => {
    reads.calls++;
    reads.keys += Array.isArray(args[1]) ? args[1].length : 1;
    if (rows !== 'preloaded') return read(...args);
    const key = `${method} ${(args[0] as Table).name} ${JSON.stringify(args.slice(1))}`;
    if (!preloaded.has(key)) preloaded.set(key, read(...args));
    return preloaded.get(key) as never;
  };
}

process.on('message', () => process.send?.(reads));
process.on('disconnect', () => process.exit());
if (executor === 'mercurius') await (await import('./mercurius.ts')).listenWithMercurius(app);
else await app.listen({ execution: EXECUTIONS[executor] });
