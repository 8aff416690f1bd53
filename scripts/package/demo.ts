import { spawn } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import { messageOf } from '../../src/model/errors.ts';
import { SAMPLE_NAMES } from '../../testnet/samples/index.ts';
import { plainEnvironment } from './installs.ts';

const PATIENCE_MS = 10 * 60_000;
// Between them they load the worker threads, the rules and the data files.
const LIGHT_SCANNERS = ['probe', 'dns', 'tls', 'site', 'geo', 'tech', 'classify', 'whois'];

interface Check {
  scanner: string;
  outcome: string | null;
}

async function readChecks(url: string, token: string): Promise<Check[]> {
  const fields = SAMPLE_NAMES.map(
    (name, index) => `d${index}: domain(name: "${name}") { checks { scanner outcome } }`,
  );
  const response = await fetch(`${url}/graphql`, {
    method: 'POST',
    headers: { 'content-type': 'application/json', authorization: `Bearer ${token}` },
    body: JSON.stringify({ query: `{ ${fields.join(' ')} }` }),
  });
  const reply = (await response.json()) as { data: Record<string, { checks: Check[] }>; errors?: unknown };
  if (reply.errors) throw new Error(`The API answered ${JSON.stringify(reply.errors)}`);
  return Object.values(reply.data).flatMap(({ checks }) => checks);
}

/** Runs the installed demo until each scanner has succeeded on some sample, and tells what it saw. */
export async function checkDemo(command: string, cwd: string): Promise<string> {
  const token = randomUUID();
  const env = { ...plainEnvironment(), BLUEFROG_PORT: '0', BLUEFROG_ADMIN_TOKEN: token };
  const child = spawn(command, ['demo'], { cwd, env });
  await once(child, 'spawn');
  const ended = once(child, 'close');
  let output = '';
  for (const stream of [child.stdout, child.stderr]) stream.on('data', (chunk) => (output += chunk));

  const deadline = Date.now() + PATIENCE_MS;
  async function until<T>(what: string, look: () => T | undefined | Promise<T | undefined>): Promise<T> {
    while (child.exitCode === null && child.signalCode === null && Date.now() < deadline) {
      const found = await look();
      if (found !== undefined) return found;
      await sleep(1000);
    }
    throw new Error(`The demo gave no ${what}.`);
  }

  try {
    const url = await until('address', () => /API: (\S+)\/graphql/.exec(output)?.[1]);
    const { status } = await fetch(`${url}/graphiql`, { method: 'HEAD' });
    if (status !== 200) throw new Error(`GraphiQL answered ${status}.`);
    const successOf = (name: string): Promise<Check> =>
      until(`result of ${name}`, async () =>
        (await readChecks(url, token)).find(({ scanner, outcome }) => scanner === name && outcome === 'OK'),
      );
    for (const name of LIGHT_SCANNERS) await successOf(name);
    const hasNoBrowser = /"scanner":"lighthouse".*CHROME_PATH/.test(output);
    if (!hasNoBrowser) await successOf('lighthouse');
    child.kill('SIGTERM');
    await ended;
    if (child.exitCode !== 0) throw new Error(`The demo ended with ${child.exitCode ?? child.signalCode}.`);
    const browser = hasNoBrowser ? '; lighthouse was not checked, for want of a browser' : ', lighthouse';
    return `the demo served GraphiQL, and succeeded with ${LIGHT_SCANNERS.join(', ')}${browser}.`;
  } catch (error) {
    throw new Error(`${messageOf(error)} It printed:\n${output}`, { cause: error });
  } finally {
    child.kill('SIGTERM');
    await ended;
  }
}
