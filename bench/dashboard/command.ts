import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { Command } from 'commander';
import { type App, createApp } from '../../src/app.ts';
import { createLog } from '../../src/cli/environment.ts';
import { wholeNumber } from '../../src/cli/run-command.ts';
import { chromeMissing, findChrome } from '../../src/datasources/net/browser/find-chrome.ts';
import { siblingModule } from '../../src/datasources/threads.ts';
import type { AuditOrder, AuditOutput } from '../../src/jobs/browser-tasks/lighthouse-audit.ts';
import type { Device } from '../../src/model/findings.ts';
import { readSettings } from '../../src/model/settings.ts';
import { send } from '../../testnet/handlers.ts';
import { Testnet } from '../../testnet/testnet.ts';
import { median, percentile, target } from '../figures.ts';
import { addAgency } from '../portfolio/corpus.ts';
import { startServerProcess } from '../server-process.ts';
import { scrollPortfolio } from './scroll.ts';

interface Options {
  sites: number;
  quick?: boolean;
}

const HOST = 'dashboard.test';
const SCREENS = ['/', '/domains/agency-client-1.test', '/explore', '/alerts', '/account'];

async function withApp<Result>(
  environment: Record<string, string>,
  use: (app: App) => Promise<Result>,
): Promise<Result> {
  const settings = readSettings({ ...environment, BLUEFROG_LOG_LEVEL: 'error' });
  const app = await createApp(settings, await createLog(settings));
  return use(app).finally(() => app.close());
}

/** The `lighthouse` scanner's own task. A scan could not be used: it drops the fragment that signs in. */
async function audit(
  { services, settings }: App,
  path: string,
  token: string,
  device: Device,
): Promise<void> {
  const { values, suggestions, requests } = await services.browser.run<AuditOrder, AuditOutput>({
    entry: siblingModule(import.meta.url, '../../src/jobs/browser-tasks/lighthouse-audit'),
    input: {
      url: `http://${HOST}${path}#token=${token}`,
      device,
      userAgent: settings.userAgent,
      paintSeconds: 60,
    },
    timeoutSeconds: 600,
    signal: new AbortController().signal,
  });
  // Lighthouse counts fetches as `other`.
  if (!requests?.some(({ resourceType, requestCount }) => resourceType === 'other' && requestCount > 1))
    throw new Error(`${path} made no queries, so it was not signed in`);
  const { performance_score: speed, accessibility_score: access } = values;
  const where = `${path}, ${device.toLowerCase()}`;
  target(
    `${where}: performance ${speed}, with a layout shift of ${values.cumulative_layout_shift?.toFixed(2)}`,
    '90 or more',
    (speed ?? 0) >= 90,
  );
  target(`${where}: accessibility ${access}`, '95 or more', (access ?? 0) >= 95);
  for (const { category, title } of suggestions)
    if (/^accessibility$/i.test(category)) console.log(`        ${title}`);
}

async function judgeScrolling(link: string, sites: number, chromePath: string): Promise<void> {
  const { firstRowsMs, frameMs, blankFrames, mostRows } = await scrollPortfolio(link, sites, chromePath);
  const p95 = percentile(frameMs, 0.95);
  console.log(
    `\n${sites} sites: ${frameMs.length} frames, median ${median(frameMs).toFixed(1)} ms, slowest ${Math.max(...frameMs).toFixed(0)} ms, ${blankFrames} waiting for rows; at most ${mostRows} rows in the page`,
  );
  target(`First rows after ${firstRowsMs.toFixed(0)} ms`, 'under 1,000', firstRowsMs < 1000);
  target(`95% of frames within ${p95.toFixed(1)} ms`, 'under 34, two frames at 60 Hz', p95 < 34);
}

async function run({ sites, quick }: Options): Promise<void> {
  const wanted = { chromePath: process.env.BLUEFROG_CHROME_PATH || null };
  const chromePath = findChrome(wanted);
  if (chromePath === null) throw chromeMissing(wanted);
  const net = await Testnet.start();
  // Only its name is used: the audits' port 80 leads to the server.
  net.add({ name: HOST, handler: send(404, '') });
  const folder = await mkdtemp(join(tmpdir(), 'bluefrog-bench-'));
  const environment = {
    ...net.environment,
    BLUEFROG_DATA_DIR: folder,
    BLUEFROG_CHROME_PATH: chromePath,
    BLUEFROG_ROLES: 'api',
  };
  try {
    const token = await withApp(environment, (app) => addAgency(app, 'agency', sites));
    const server = await startServerProcess(environment);
    try {
      await withApp({ ...environment, BLUEFROG_PORT_MAP: `80:${new URL(server.url).port}` }, async (app) => {
        for (const path of quick ? ['/'] : SCREENS) await audit(app, path, token, 'MOBILE');
        if (!quick) await audit(app, '/', token, 'DESKTOP');
      });
      await judgeScrolling(`${server.url}/#token=${token}`, sites, chromePath);
    } finally {
      await server.stop();
    }
  } finally {
    await net.close();
    await rm(folder, { recursive: true, force: true });
  }
}

export const dashboard = new Command('dashboard')
  .description('Lighthouse on each signed-in screen, and scrolling through a large portfolio.')
  .option('--sites <count>', 'in the portfolio', wholeNumber, 3000)
  .option('--quick', 'audit only the portfolio, as a phone')
  .action(run);
