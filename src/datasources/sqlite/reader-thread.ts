import { workerData } from 'node:worker_threads';
import { serveThread } from '../threads.ts';
import type { SqlValue } from './codec.ts';
import { Connection } from './connection.ts';

const connection = new Connection(workerData as string, true);

const reader = {
  all: (sql: string, parameters: SqlValue[]): unknown[][] => connection.statement(sql).all(...parameters),
  close: (): void => void connection.db.close(),
};

export type Reader = typeof reader;

serveThread(reader);
