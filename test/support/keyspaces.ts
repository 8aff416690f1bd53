import { Session } from '../../src/datasources/cassandra/session.ts';
import { META_TABLE } from '../../src/datasources/store/format.ts';
import { readSettings } from '../../src/model/settings.ts';

const DDL = { prepare: false, readTimeout: 120_000 };

async function onTables(host: string, prefix: string, statementFor: (keyspace, table) => string | null) {
  const session = await Session.connect(readSettings({ BLUEFROG_CASSANDRA_HOSTS: host }).cassandra);
  try {
    const rows = await session.all('SELECT keyspace_name, table_name FROM system_schema.tables');
    const statements = rows
      .filter((row) => (row.keyspace_name as string).startsWith(prefix))
      .flatMap((row) => statementFor(row.keyspace_name, row.table_name) ?? []);
    await Promise.all([...new Set(statements)].map((statement) => session.run(statement, [], DDL)));
  } finally {
    await session.close();
  }
}

export const emptyKeyspaces = (host: string, prefix: string) =>
  onTables(host, prefix, (keyspace, table) =>
    table === META_TABLE ? null : `TRUNCATE ${keyspace}.${table}`,
  );

export const dropKeyspaces = (host: string, prefix: string) =>
  onTables(host, prefix, (keyspace) => `DROP KEYSPACE IF EXISTS ${keyspace}`);
