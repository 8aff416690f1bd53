import { BrowserRunner } from '../datasources/net/browser/browser-runner.ts';
import { Dialer } from '../datasources/net/dialer.ts';
import { DnsClient } from '../datasources/net/dns-client.ts';
import { Pacer } from '../datasources/net/pacer.ts';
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
  dns: DnsClient;
  dialer: Dialer;
  pacer: Pacer;
  breaker: Breaker;
  analysis: AnalysisPool;
  browser: BrowserRunner;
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
  return {
    settings,
    clock,
    log,
    dns,
    dialer,
    pacer,
    breaker: new Breaker({ store, clock, dialer }),
    analysis: new AnalysisPool(),
    browser: new BrowserRunner({ settings, dialer, pacer }),
  };
}

/** Call once no visit is running. */
export async function closeServices({ analysis, browser }: Services): Promise<void> {
  await Promise.all([analysis.stop(), browser.settle()]);
}
