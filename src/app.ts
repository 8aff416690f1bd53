import { setMaxListeners } from 'node:events';
import type { TypedDocumentNode } from '@graphql-typed-document-node/core';
import { FIRST_ADMIN } from './core/accounts.ts';
import { type Core, createCore } from './core/core.ts';
import { guardAgainstErased } from './core/erasure/guard.ts';
import { ScanLedger } from './core/scan-ledger.ts';
import { Updates } from './core/updates.ts';
import { openStore } from './datasources/open-store.ts';
import { readPlans } from './datasources/plans-file.ts';
import type { Store } from './datasources/store/store.ts';
import { loadJobs, Supervisor } from './jobs/background/supervisor.ts';
import { loadScanners } from './jobs/catalogue.ts';
import { checkEmails } from './jobs/mail/check-emails.ts';
import { Presence } from './jobs/presence.ts';
import { JobRunner } from './jobs/runner/job-runner.ts';
import { closeServices, createServices, type Services } from './jobs/services.ts';
import { type Clock, systemClock, Versions } from './model/clock.ts';
import type { Log } from './model/log.ts';
import type { Settings } from './model/settings.ts';
import type { Server } from './server/listen.ts';
import type { ServerOptions } from './server/server.ts';

export { migrateStore } from './datasources/open-store.ts';
export { diagnose, diagnoseScanners } from './jobs/diagnose.ts';

export interface App {
  settings: Settings;
  log: Log;
  store: Store;
  services: Services;
  runner: JobRunner;
  jobs: Supervisor;
  core: Core;
  /** Starts the API, or without that role only the health routes, and resolves to the URL. */
  listen(options?: ServerOptions): Promise<string>;
  /** Starts the lanes and jobs that are this process's roles. */
  start(): void;
  /** Runs an operation as the admin, without a server. */
  execute<Data, Variables extends Record<string, unknown>>(
    document: TypedDocumentNode<Data, Variables>,
    variables: Variables,
  ): Promise<Data>;
  /** Checks and converts JSON as the API would a variable of this input type. */
  readInput<Input>(typeName: string, json: unknown): Promise<Input>;
  /** Waits for running scans until the grace period ends or `hurry` aborts, then closes everything. */
  close(hurry?: AbortSignal): Promise<void>;
}

/** The composition root. Nothing listens or scans until the caller starts it. */
export async function createApp(settings: Settings, log: Log, clock: Clock = systemClock): Promise<App> {
  const [scanners, catalogue] = await Promise.all([loadScanners(settings), loadJobs(settings)]);
  const plans = readPlans(settings);
  const store = guardAgainstErased(await openStore(settings));
  const base = { settings, log, clock, store, versions: new Versions(clock), updates: new Updates() };
  const services = createServices(base);
  services.meters.watchStore(store);
  const ledger = new ScanLedger(base);
  const runner = new JobRunner({ ...base, scanners, services, ledger });
  const closing = new AbortController();
  setMaxListeners(0, closing.signal);
  const core = createCore({
    ...{ ...base, runner, ledger, jobs: catalogue, dns: services.dns },
    plans,
    serviceClient: services.serviceClient,
    dialer: services.dialer,
    checkEmails: (emails, seconds) => checkEmails(services, emails, seconds, closing.signal),
  });
  const jobs = new Supervisor({ ...services, ...base, core, queue: runner.queue }, catalogue);
  const presence = new Presence({ ...services, ...base, jobs: catalogue });
  const servers: Server[] = [];

  return {
    ...{ settings, log, store, services, runner, jobs, core },
    // The GraphQL stack is loaded on demand, so that commands without it start quickly.
    async listen(options) {
      const parts = {
        core,
        settings,
        log,
        meters: services.meters,
        unreadiness: () => presence.unreadiness(),
      };
      const server = settings.roles.includes('api')
        ? await (await import('./server/server.ts')).startServer(parts, options)
        : await (await import('./server/health.ts')).startHealthServer(parts);
      servers.push(server);
      core.links.listeningAt = server.url;
      return server.url;
    },
    start() {
      services.meters.watchProcess();
      presence.start();
      runner.start();
      if (settings.roles.includes('jobs')) jobs.start();
    },
    async execute(document, variables) {
      return (await import('./server/execute.ts')).executeLocally(core, FIRST_ADMIN, document, variables);
    },
    async readInput<Input>(typeName: string, json: unknown) {
      return (await import('./server/read-input.ts')).readInput(typeName, json) as Input;
    },
    async close(hurry) {
      // The API outlasts the runner, so that subscribers see their scans finish.
      await Promise.all([presence.stop(), jobs.stop(), runner.stop(settings.shutdownSeconds * 1000, hurry)]);
      await Promise.all(servers.splice(0).map((server) => server.close()));
      closing.abort();
      await closeServices(services);
      await store.close();
    },
  };
}
