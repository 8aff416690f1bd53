import { type Core, createCore } from './core/core.ts';
import { ScanLedger } from './core/scan-ledger.ts';
import { Updates } from './core/updates.ts';
import { openStore } from './datasources/open-store.ts';
import type { Store } from './datasources/store/store.ts';
import { loadScanners } from './jobs/catalogue.ts';
import { JobRunner } from './jobs/runner/job-runner.ts';
import { closeServices, createServices, type Services } from './jobs/services.ts';
import { type Clock, systemClock, Versions } from './model/clock.ts';
import type { Log } from './model/log.ts';
import type { Settings } from './model/settings.ts';

export interface App {
  settings: Settings;
  log: Log;
  store: Store;
  services: Services;
  runner: JobRunner;
  core: Core;
  /** Waits for running scans until the grace period ends or `hurry` aborts, then closes everything. */
  close(hurry?: AbortSignal): Promise<void>;
}

/** The composition root. Nothing listens or scans until the caller starts it. */
export async function createApp(settings: Settings, log: Log, clock: Clock = systemClock): Promise<App> {
  const scanners = await loadScanners(settings);
  const store = await openStore(settings);
  const base = { settings, log, clock, store, versions: new Versions(clock), updates: new Updates() };
  const services = createServices(base);
  const ledger = new ScanLedger(base);
  const runner = new JobRunner({ ...base, scanners, services, ledger });
  const core = createCore({ ...base, runner, ledger });

  const close = async (hurry?: AbortSignal): Promise<void> => {
    await runner.stop(settings.shutdownSeconds * 1000, hurry);
    await closeServices(services);
    await store.close();
  };
  return { settings, log, store, services, runner, core, close };
}
