import { collectDefaultMetrics, Counter, Gauge, Histogram, Registry } from 'prom-client';
import type { Outcome } from '../model/outcome.ts';
import type { Store } from './store/store.ts';

// prettier-ignore
const TIMED_OPERATIONS = [
  'getMany', 'range', 'getPartitions', 'countPartition', 'scan', 'patch', 'addToSet', 'mergeMany', 'delete',
  'compareAndSet', 'search', 'summarize',
] as const satisfies (keyof Store)[];

export type Reading = [labels: Record<string, string>, value: number];

/** This process's figures, for Prometheus. No label holds a domain or a user. */
export class Meters {
  /** By scanner, without the runs that were skipped. */
  readonly totals = new Map<string, { runs: number; seconds: number }>();
  readonly #registry = new Registry();
  readonly #scans = new Counter({
    name: 'bluefrog_scans_total',
    help: 'Scanner runs, by outcome.',
    labelNames: ['scanner', 'outcome'],
    registers: [this.#registry],
  });
  readonly #scanSeconds = new Histogram({
    name: 'bluefrog_scan_duration_seconds',
    help: 'How long a scanner ran, with the storing of its result.',
    labelNames: ['scanner'],
    buckets: [0.05, 0.25, 1, 2.5, 5, 15, 30, 60, 120, 300],
    registers: [this.#registry],
  });
  readonly #storeSeconds = new Histogram({
    name: 'bluefrog_store_duration_seconds',
    help: 'How long the store took to answer.',
    labelNames: ['operation'],
    buckets: [0.001, 0.005, 0.025, 0.1, 0.5, 2.5, 10],
    registers: [this.#registry],
  });
  readonly #storeErrors = new Counter({
    name: 'bluefrog_store_errors_total',
    help: 'Store operations that failed.',
    labelNames: ['operation'],
    registers: [this.#registry],
  });

  get contentType(): string {
    return this.#registry.contentType;
  }

  text(): Promise<string> {
    return this.#registry.metrics();
  }

  /** Adds memory, handles, garbage collection and event-loop delay. Their observers cannot be stopped. */
  watchProcess(): void {
    collectDefaultMetrics({ register: this.#registry });
  }

  /** `read` is called at each scrape. */
  addGauge(name: string, help: string, labelNames: string[], read: () => Reading[]): void {
    new Gauge({
      ...{ name, help, labelNames, registers: [this.#registry] },
      collect() {
        this.reset();
        for (const [labels, value] of read()) this.set(labels, value);
      },
    });
  }

  noteScan(scanner: string, outcome: Outcome, seconds: number): void {
    this.#scans.inc({ scanner, outcome });
    if (outcome === 'SKIPPED') return;
    this.#scanSeconds.observe({ scanner }, seconds);
    const total = this.totals.get(scanner) ?? { runs: 0, seconds: 0 };
    this.totals.set(scanner, { runs: total.runs + 1, seconds: total.seconds + seconds });
  }

  /** Times the store's operations from now on. */
  watchStore(store: Store): void {
    for (const operation of TIMED_OPERATIONS) {
      const untimed = store[operation].bind(store) as (...given: unknown[]) => Promise<unknown>;
      const seconds = this.#storeSeconds.labels(operation);
      const timed = async (...given: unknown[]): Promise<unknown> => {
        const started = performance.now();
        try {
          return await untimed(...given);
        } catch (error) {
          this.#storeErrors.inc({ operation });
          throw error;
        } finally {
          seconds.observe((performance.now() - started) / 1000);
        }
      };
      Object.assign(store, { [operation]: timed });
    }
  }
}
