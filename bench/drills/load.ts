import { EventEmitter, on } from 'node:events';
import type { IncomingMessage } from 'node:http';
import { setTimeout as sleep } from 'node:timers/promises';
import { ctEntry } from '../../testnet/ct-entries.ts';
import type { TestLog } from '../../testnet/ct-logs.ts';
import { canonical, delayed, type Handler, page, routes } from '../../testnet/handlers.ts';
import type { Server } from './server.ts';
import { PATIENCE_MS, restAfter, type Stage } from './stage.ts';

export const SCANNERS = ['probe', 'site'];

const TICK_MS = 300;
// Long enough that a fault at any moment meets visits that are half done.
const REPLY_MS = 400;
const MAX_CALLS = 4;
const REGULARS = 6;

/**
 * Steady work for the servers, and a record of what they acknowledged. Every site is up all the time,
 * and numbers its home pages in their titles, so a stored title tells how new a result is.
 */
export class Load {
  readonly log: TestLog;
  /** Sites that are scanned again and again. */
  readonly regulars: string[];
  /** The group that each was tracked in. */
  readonly tracked = new Map<string, string>();
  readonly scanIds = new Set<string>();
  readonly logged: string[] = [];
  /** Whether domains are tracked without scheduled scans. */
  readonly isPaused: boolean;
  refusedCalls = 0;
  readonly #stage: Stage;
  readonly #calls = new Set<Promise<unknown>>();
  readonly #requests = new EventEmitter<{ request: [name: string, request: IncomingMessage] }>();
  #timer: NodeJS.Timeout | undefined;
  #ticks = 0;
  #restsUntil = 0;
  #editions = 0;

  constructor(stage: Stage, isPaused: boolean) {
    this.isPaused = isPaused;
    this.#stage = stage;
    this.log = stage.ct.add('drill', 'rfc6962');
    this.regulars = Array.from({ length: REGULARS }, (_, index) => this.addSite(`regular-${index}.test`));
    stage.atEnd(() => clearInterval(this.#timer));
  }

  /** Any of the servers that take calls. */
  get server(): Server {
    const open = [...this.#stage.servers].filter(({ takesCalls }) => takesCalls);
    const server = open[Math.floor(Math.random() * open.length)];
    if (server === undefined) throw new Error('No server takes calls');
    return server;
  }

  start(): void {
    this.#timer ??= setInterval(() => this.#tick(), TICK_MS);
  }

  async stop(): Promise<void> {
    clearInterval(this.#timer);
    this.#timer = undefined;
    await Promise.all(this.#calls);
  }

  /** Starts, and resolves once there is more work of each kind. It goes on running. */
  async advance(): Promise<void> {
    const counts = (): number[] => [this.tracked.size, this.scanIds.size, this.logged.length];
    const before = counts();
    this.start();
    await this.#stage.until('new work is accepted', () => counts().every((n, at) => n > (before[at] ?? 0)));
    await sleep(TICK_MS);
  }

  async requestScan(domain: string, scanners = SCANNERS, server = this.server): Promise<string> {
    const { scanRequest } = await server.ask<{ scanRequest: { scan: { id: string } } }>(
      'mutation ($input: ScanRequestInput!) { scanRequest(input: $input) { scan { id } } }',
      { input: { domain, scanners } },
    );
    this.scanIds.add(scanRequest.scan.id);
    return scanRequest.scan.id;
  }

  #tick(): void {
    const started = performance.now();
    if (this.#calls.size >= MAX_CALLS || started < this.#restsUntil) return;
    const tick = this.#ticks++;
    const steps = [
      () => this.#track(`tracked-${tick}.test`, `Group ${tick}`),
      () => this.requestScan(this.regulars[Math.floor(tick / 2) % REGULARS] ?? ''),
      () => this.#logCertificate(`logged-${tick}.test`),
      () => this.requestScan(this.regulars[Math.floor(tick / 2) % REGULARS] ?? ''),
    ];
    const call: Promise<unknown> = Promise.resolve()
      .then<unknown>(steps[tick % steps.length])
      .then(() => (this.#restsUntil = started + restAfter(started)))
      .catch(() => this.refusedCalls++)
      .finally(() => this.#calls.delete(call));
    this.#calls.add(call);
  }

  async #track(name: string, group: string): Promise<void> {
    const { domainTrack } = await this.server.ask<{ domainTrack: { trackedDomains: unknown[] } }>(
      'mutation ($input: DomainTrackInput!) { domainTrack(input: $input) { trackedDomains { group } } }',
      { input: { names: [this.addSite(name)], group, isPaused: this.isPaused } },
    );
    if (domainTrack.trackedDomains.length === 0) throw new Error(`${name} was not tracked`);
    this.tracked.set(name, group);
  }

  async #logCertificate(name: string): Promise<void> {
    this.log.entries.push(await ctEntry([this.addSite(name)]));
    this.logged.push(name);
  }

  addSite(name: string): string {
    const home: Handler = (request, response) =>
      delayed(REPLY_MS, page(String(++this.#editions)))(request, response);
    const pages = canonical(`https://${name}`, routes({ '/': home }));
    const handler: Handler = (request, response) => {
      this.#requests.emit('request', name, request);
      pages(request, response);
    };
    this.#stage.net.add({ name, handler });
    return name;
  }

  /** Resolves at the next request for this path on one of the sites, by a client of this kind. */
  async whenAsked(names: string[], path: string, userAgent = /./): Promise<void> {
    const requests = on(this.#requests, 'request', { signal: AbortSignal.timeout(PATIENCE_MS) });
    for await (const [name, { url, headers }] of requests as AsyncIterable<[string, IncomingMessage]>)
      if (names.includes(name) && url === path && userAgent.test(headers['user-agent'] ?? '')) return;
  }
}
