import { execFile } from 'node:child_process';
import { promisify } from 'node:util';
import { access, constants } from 'node:fs/promises';
import { dirname, resolve } from 'node:path';
import { chromeMissing, findChrome } from '../datasources/net/browser/find-chrome.ts';
import { readAuthorities } from '../datasources/net/authorities.ts';
import { DnsClient } from '../datasources/net/dns-client.ts';
import { migrateStore } from '../datasources/open-store.ts';
import { describePlans } from '../datasources/plans-file.ts';
import { codeOf, messageOf } from '../model/errors.ts';
import type { Settings } from '../model/settings.ts';
import { loadScanners } from './catalogue.ts';
import type { Scanner } from './scanner.ts';

export interface Diagnosis {
  name: string;
  /** A warning is something that the server runs without. */
  level: 'ok' | 'warning' | 'error';
  detail: string;
}

async function requireWritable(folder: string): Promise<void> {
  try {
    await access(folder, constants.W_OK);
  } catch (error) {
    if (codeOf(error) !== 'ENOENT')
      throw new Error(`BLUEFROG_DATA_DIR cannot be written: ${messageOf(error)}.`, { cause: error });
    await requireWritable(dirname(folder));
  }
}

async function store(settings: Settings): Promise<string> {
  const isSqlite = settings.store === 'sqlite';
  const place = isSqlite
    ? `SQLite in ${resolve(settings.dataDir)}`
    : `Cassandra at ${settings.cassandra.hosts.join(', ')}`;
  if (isSqlite) await requireWritable(resolve(settings.dataDir));
  const { storedVersion, version, statements } = await migrateStore(settings, { dryRun: true });
  if (storedVersion === null) return `${place}: empty, and will be set up at the first start.`;
  return `${place}: format ${storedVersion}${statements.length > 0 ? `, which the next start brings to ${version}` : ''}.`;
}

async function resolver({ dnsServers }: Settings): Promise<string> {
  const dns = new DnsClient(dnsServers);
  // Every resolver can answer for this reserved name, and asking tells nobody anything.
  await dns.query('bluefrog.invalid', 'A', new AbortController().signal).catch((error: unknown) => {
    throw new Error(`${messageOf(error)} Check BLUEFROG_DNS_SERVERS.`);
  });
  return `Answered, from ${dns.servers.map(({ address, port }) => `${address}:${port}`).join(', ')}.`;
}

async function authorities({ extraCaFile }: Settings): Promise<string> {
  return `Node's own, and ${readAuthorities(extraCaFile).length} from NODE_EXTRA_CA_CERTS.`;
}

async function scanners(settings: Settings): Promise<string> {
  return `${(await loadScanners(settings)).map(({ name }) => name).join(', ')}.`;
}

async function browser(settings: Settings): Promise<string> {
  const program = findChrome(settings);
  if (program === null) throw chromeMissing(settings);
  const { stdout } = await promisify(execFile)(program, ['--version'], { timeout: 20_000 });
  return `${stdout.trim()} at ${program}.`;
}

const CHECKS = [
  { name: 'store', check: store, failure: 'error' },
  { name: 'resolver', check: resolver, failure: 'error' },
  { name: 'authorities', check: authorities, failure: 'error' },
  { name: 'scanners', check: scanners, failure: 'error' },
  { name: 'plans', check: describePlans, failure: 'error' },
  { name: 'browser', check: browser, failure: 'warning' },
] as const;

function judge(name: string, check: Promise<string>, failure: Diagnosis['level']): Promise<Diagnosis> {
  return check.then(
    (detail) => ({ name, level: 'ok', detail }),
    (error: unknown) => ({ name, level: failure, detail: messageOf(error) }),
  );
}

/** The data files that scanners use. */
export function diagnoseScanners(all: readonly Scanner[], settings: Settings): Promise<Diagnosis[]> {
  return Promise.all(
    all.flatMap((scanner) => (scanner.verify ? judge(scanner.name, scanner.verify(settings), 'error') : [])),
  );
}

/** Tries each thing that the server depends on, and changes none. */
export async function diagnose(settings: Settings): Promise<Diagnosis[]> {
  const general = await Promise.all(
    CHECKS.map(({ name, check, failure }) => judge(name, check(settings), failure)),
  );
  return [...general, ...(await diagnoseScanners(await loadScanners(settings).catch(() => []), settings))];
}
