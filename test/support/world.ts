import { afterAll, beforeAll, expect } from 'vitest';
import { type App, createApp } from '../../src/app.ts';
import { FIRST_ADMIN } from '../../src/core/accounts.ts';
import { getRow } from '../../src/datasources/store/rows.ts';
import { domainsProcessed, factsKey } from '../../src/datasources/tables/domains-processed.ts';
import { domainChanges } from '../../src/datasources/tables/results.ts';
import { HOUR_MS } from '../../src/model/clock.ts';
import { parseDomainName } from '../../src/model/domain-name.ts';
import { readSettings } from '../../src/model/settings.ts';
import { Testnet } from '../../testnet/testnet.ts';
import { freshStore, type StoreKind } from './stores.ts';

/** Runs with the real time, and can be moved ahead of it. */
export class TestClock {
  #offset = 0;

  now() {
    return Date.now() + this.#offset;
  }

  advance({ hours = 0, seconds = 0 }) {
    this.#offset += hours * HOUR_MS + seconds * 1000;
  }
}

export const NO_BROWSER = { BLUEFROG_CHROME_PATH: '/nonexistent/chromium' };

const ignore = () => {};
export const quietLog = { debug: ignore, info: ignore, warn: ignore, error: console.error };

/** The real app on a store of its own, pointed at a testnet of its own. */
export class World {
  readonly clock = new TestClock();
  net!: Testnet;
  app!: App;
  environment!: Record<string, string>;

  async start(kind: StoreKind, settings: Record<string, string>) {
    this.net = await Testnet.start();
    this.net.requests = [];
    this.environment = {
      ...this.net.environment,
      ...freshStore(kind),
      BLUEFROG_PORT: '0',
      BLUEFROG_SITE_REQUESTS_PER_SECOND: '1000',
      BLUEFROG_SHUTDOWN_SECONDS: '0',
      ...settings,
    };
    this.app = await this.openApp();
  }

  /** Another process on the same store, in effect. */
  openApp(settings: Record<string, string> = {}) {
    return createApp(readSettings({ ...this.environment, ...settings }), quietLog, this.clock);
  }

  /** Requests one scanner, waits for the scan, and gives its step with the domain's stored facts. */
  async scan(name: string, scanner: string, app = this.app) {
    const { id } = await app.core.scans.request(FIRST_ADMIN, name, [scanner]);
    await app.runner.attendTo(parseDomainName(name).name);
    let last;
    for await (const scan of await app.core.scans.watch(FIRST_ADMIN, id)) last = scan;
    expect(last!.state).toBe('FINISHED');
    return { step: last!.steps.find((step) => step.scanner === scanner)!, facts: await this.facts(name) };
  }

  async facts(name: string) {
    return (await getRow(this.app.store, domainsProcessed, factsKey(parseDomainName(name))))!;
  }

  /** The domain's change events, oldest first. */
  async changes(domain: string) {
    const years = [
      new Date().getUTCFullYear() - 1,
      new Date().getUTCFullYear(),
      new Date().getUTCFullYear() + 1,
    ];
    const partitions = years.map((year) => ({ domain, year }));
    const rows = (await this.app.store.getPartitions(domainChanges, partitions, 1000)).flat();
    return rows.map(({ kind, subject, old_value, new_value }) => ({
      kind,
      subject,
      before: old_value,
      after: new_value,
    }));
  }

  async close() {
    await this.app.close();
    await this.net.close();
  }
}

/** A world for the enclosing suite. */
export function useWorld(settings: Record<string, string> = {}, kind: StoreKind = 'sqlite') {
  const world = new World();
  beforeAll(() => world.start(kind, settings));
  afterAll(() => world.close());
  return world;
}
