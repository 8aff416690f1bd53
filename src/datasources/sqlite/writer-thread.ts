import { workerData } from 'node:worker_threads';
import { serveThread } from '../threads.ts';
import { Writer } from './writer.ts';

serveThread(new Writer(workerData as string));
