import { Meters } from '../datasources/meters.ts';
import { BrowserRunner } from '../datasources/net/browser/browser-runner.ts';
import { Dialer } from '../datasources/net/dialer.ts';
import { DnsClient } from '../datasources/net/dns-client.ts';
import { Pacer } from '../datasources/net/pacer.ts';
import { ServiceClient } from '../datasources/net/service-client.ts';
import type { Store } from '../datasources/store/store.ts';
import type { Clock } from '../model/clock.ts';
import type { Log } from '../model/log.ts';
import type { Settings } from '../model/settings.ts';
import { AnalysisPool } from './analysis-pool.ts';
import { Breaker } from './breaker.ts';

/** What lives as long as the process, and scanners may use. */
export interface Services {
  settings: Settings;
  clock: Clock;
  log: Log;
  meters: Meters;
  dns: DnsClient;
  dialer: Dialer;
  pacer: Pacer;
  breaker: Breaker;
  analysis: AnalysisPool;
  browser: BrowserRunner;
  serviceClient: ServiceClient;
  /** For reading. Results are written only by the commit path. */
  store: Pick<Store, 'getMany' | 'range'>;
  /** Aborted when the services close: for what outlives a visit. */
  shutdown: AbortController;
  /** Runs `create` once for the process: for a scanner's own clients, caches and data files. */
  once: <T>(create: (services: Services) => T) => T;
}

export function createServices(parts: {
  settings: Settings;
  clock: Clock;
  log: Log;
  store: Store;
}): Services {
  const { settings, clock, log, store } = parts;
  const dns = new DnsClient(settings.dnsServers);
  const dialer = new Dialer(dns, settings);
  const pacer = new Pacer(settings.siteRequestsPerSecond);
  const created = new Map<unknown, unknown>();
  const services: Services = {
    settings,
    clock,
    log,
    meters: new Meters(),
    dns,
    dialer,
    pacer,
    breaker: new Breaker({ store, clock, dialer }),
    analysis: new AnalysisPool(),
    browser: new BrowserRunner({ settings, dialer, pacer }),
    serviceClient: new ServiceClient(dialer, settings.userAgent),
    store,
    shutdown: new AbortController(),
    once: <T>(create: (services: Services) => T): T => {
      if (!created.has(create)) created.set(create, create(services));
      return created.get(create) as T;
    },
  };
  return services;
}

/** Call once no visit is running. */
export async function closeServices({ analysis, browser, shutdown }: Services): Promise<void> {
  shutdown.abort();
  await Promise.all([analysis.stop(), browser.settle()]);
}
