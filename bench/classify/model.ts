import type { Judge } from '../../src/analysis/classify/likeness.ts';
import { Dialer } from '../../src/datasources/net/dialer.ts';
import { DnsClient } from '../../src/datasources/net/dns-client.ts';
import { ServiceClient } from '../../src/datasources/net/service-client.ts';
import { EmbeddingModel } from '../../src/jobs/classify/embedding-model.ts';
import { systemClock } from '../../src/model/clock.ts';
import { readSettings } from '../../src/model/settings.ts';

/** Runs `task` with the model as the scanner would load it, or without one. */
export async function withModel(
  name: string | undefined,
  task: (judge?: Judge) => Promise<void>,
): Promise<void> {
  if (name === undefined) return task();
  const settings = readSettings({ ...process.env, BLUEFROG_CLASSIFY_EMBEDDING_MODEL: name });
  const serviceClient = new ServiceClient(
    new Dialer(new DnsClient(settings.dnsServers), settings),
    settings.userAgent,
  );
  const shutdown = new AbortController();
  const model = new EmbeddingModel(name, { settings, clock: systemClock, serviceClient, shutdown });
  const caller = { signal: shutdown.signal, isRequested: () => true };
  await task((digest, clues) => model.classify(caller, digest, clues)).finally(() => shutdown.abort());
}
