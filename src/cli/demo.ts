import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { Command } from 'commander';
import { FIRST_ADMIN } from '../core/accounts.ts';
import type { Environment } from '../model/settings.ts';
import { readEnvironment } from './environment.ts';
import { startServing, untilStopped } from './serve.ts';
import { withApp } from './with-app.ts';

// Any other setting of the operator's could lead beyond the demo's little internet.
const KEPT_SETTINGS =
  /^BLUEFROG_(HOST|PORT|PUBLIC_URL|ADMIN_TOKEN|CORS_ORIGINS|LOG_LEVEL|LOG_FORMAT|CHROME_PATH|RATE_LIMIT_PER_MINUTE|ROLES|PLANS_FILE)$/;

const SAMPLE_SEARCHES = [
  { service: 'OPENSTREETMAP', words: 'restaurant' },
  { service: 'GOOGLE_PLACES', words: 'cafe' },
] as const;

async function runDemo(): Promise<void> {
  const { Testnet } = await import('../../testnet/testnet.ts');
  const { SAMPLE_NAMES, SAMPLE_SITES } = await import('../../testnet/samples/index.ts');
  const { startStandIns } = await import('../../testnet/stand-ins.ts');
  const { startSampleFeeds } = await import('../../testnet/sample-feeds.ts');
  const { writeSampleGeo } = await import('../../testnet/sample-geo.ts');
  const { prankster } = await import('../../testnet/samples/prankster.ts');
  const net = await Testnet.start();
  net.add(...SAMPLE_SITES, prankster);
  const standIns = await startStandIns(net);
  const feeds = await startSampleFeeds(net);
  // Never the operator's own store: the sample sites would stay in it, and its real sites would look dead.
  const folder = await mkdtemp(join(tmpdir(), 'bluefrog-demo-'));
  const environment: Environment = {
    ...Object.fromEntries(Object.entries(readEnvironment()).filter(([name]) => KEPT_SETTINGS.test(name))),
    ...net.environment,
    ...standIns.environment,
    BLUEFROG_WEBPAGETEST_HOURS: '24',
    ...feeds.environment,
    ...(await writeSampleGeo(folder)),
    BLUEFROG_HUNTER: 'true',
    // The samples link to social networks too, which do not exist here.
    BLUEFROG_DISCOVERY_SUFFIXES: 'test',
    BLUEFROG_DATA_DIR: folder,
    BLUEFROG_SHUTDOWN_SECONDS: '0',
  };
  try {
    await withApp(environment, async (app, stop) => {
      await app.core.tracking.track(FIRST_ADMIN, { names: SAMPLE_NAMES, group: 'Samples' });
      for (const search of SAMPLE_SEARCHES)
        await app.core.businessSearches.create(FIRST_ADMIN, { ...search, place: 'Frogmouth' });
      await startServing(app, SAMPLE_NAMES[0]);
      console.log(
        `Scanning ${SAMPLE_NAMES.length} sample sites on a small internet of our own. Try adding ${prankster.name}.`,
      );
      console.log(
        'Lighthouse scores follow one site at a time. Ctrl-C ends the demo and deletes its data.\n',
      );
      await untilStopped(app, stop);
    });
  } finally {
    await Promise.all([net.close(), standIns.close(), feeds.close()]);
    await rm(folder, { recursive: true, force: true });
  }
}

export const demo = new Command('demo')
  .description('Run the server with sample sites on loopback, and scan them for real, offline.')
  .action(runDemo);
