// Stands where the server would, so that a test can kill it: opens each URL in its own browser, and stays.
import { BrowserRunner } from '../../../../src/datasources/net/browser/browser-runner.ts';
import { Dialer } from '../../../../src/datasources/net/dialer.ts';
import { DnsClient } from '../../../../src/datasources/net/dns-client.ts';
import { Pacer } from '../../../../src/datasources/net/pacer.ts';
import { readSettings } from '../../../../src/model/settings.ts';

const settings = readSettings(process.env);
const dialer = new Dialer(new DnsClient(settings.dnsServers), settings);
const runner = new BrowserRunner({ settings, dialer, pacer: new Pacer(100) });
const entry = new URL('./open-pages.ts', import.meta.url);
for (const url of process.argv.slice(2))
  await runner.run({ entry, input: { url }, timeoutSeconds: 100, signal: new AbortController().signal });
console.log('finished');
process.stdin.resume();
