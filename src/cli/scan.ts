import { Command } from 'commander';
import type { App } from '../app.ts';
import { FIRST_ADMIN } from '../core/accounts.ts';
import { parseDomainName } from '../model/domain-name.ts';
import { SetupError } from '../model/errors.ts';
import type { Scan } from '../model/scan.ts';
import { pageId } from '../model/target.ts';
import { readEnvironment } from './environment.ts';
import { ScanReportDocument } from './generated/operations.ts';
import { printJson } from './output.ts';
import { formatReport } from './scan-report.ts';
import { withApp } from './with-app.ts';

interface Options {
  scanners?: string[];
  page?: boolean;
  json?: boolean;
}

const ATTEND_MS = 1000;

/** Does the work here, unless a running server gets to it first. */
async function runToEnd(app: App, { id, domainName, url, userId }: Scan, stop: AbortSignal): Promise<void> {
  const target = url === null ? domainName : pageId(url, userId);
  const warn = (err: unknown): void => app.log.warn({ err }, 'the store did not answer');
  const attend = (): void => void app.runner.attendTo(target).catch(warn);
  // Again and again, since another process may hold the work at first.
  const timer = setInterval(attend, ATTEND_MS);
  stop.addEventListener('abort', () => void app.core.scans.cancel(FIRST_ADMIN, id).catch(warn));
  attend();
  try {
    const told = new Set<string>();
    for await (const { state, steps } of await app.core.scans.watch(FIRST_ADMIN, id)) {
      if (state === 'CANCELLED') throw new SetupError('The scan was cancelled.');
      for (const { scanner, outcome } of steps) {
        if (outcome && !told.has(scanner))
          console.error(`[${told.add(scanner).size}/${steps.length}] ${scanner}: ${outcome}`);
      }
    }
  } finally {
    clearInterval(timer);
  }
}

async function scanOne(pasted: string, { scanners, page, json }: Options): Promise<void> {
  const { name } = parseDomainName(pasted);
  await withApp(
    { BLUEFROG_LOG_LEVEL: 'warn', ...readEnvironment(), BLUEFROG_SHUTDOWN_SECONDS: '0' },
    async (app, stop) => {
      const everyScanner = app.core.scans
        .scanners()
        .filter(({ takesPages }) => takesPages || !page)
        .map((scanner) => scanner.name);
      const requested = await app.core.scans.request(
        FIRST_ADMIN,
        name,
        scanners ?? everyScanner,
        page ? pasted : null,
      );
      const subject = requested.url ?? name;
      console.error(`Scanning ${subject}...`);
      await runToEnd(app, requested, stop);

      const { scan } = await app.execute(ScanReportDocument, { id: requested.id });
      if (!scan) throw new Error('The scan is no longer in the store');
      if (json) printJson(scan);
      else console.log(formatReport(scan));
      if (!scan.steps.some(({ outcome }) => outcome === 'OK'))
        throw new SetupError(`Nothing could be learned about ${subject}.`);
    },
  );
}

export const scan = new Command('scan')
  .description('Scan one domain or page now, store the result and print it. No server is needed.')
  .argument('<domain>', 'a name or a URL')
  .option('--scanners <names>', 'only these, and what they need, such as dns,tls', (text) => text.split(','))
  .option('--page', 'audit the page at that URL, and not its domain')
  .option('--json', "print JSON, in the API's shape")
  .action(scanOne);
