import { glanceAt } from '../analysis/glance.ts';
import { serveThread } from '../datasources/threads.ts';

const analyses = { glanceAt };

export type Analyses = typeof analyses;

serveThread(analyses);
