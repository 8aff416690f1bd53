import { createServer } from 'node:http';
import { zipSync } from 'fflate';
import { file, type Handler, send } from './handlers.ts';
import { listen, type Listener, LOOPBACK } from './loopback.ts';

const WHOISDS_PATH = '//whois-database/newly-registered-domains/';

export function whoisDsZip(names: string[]): Uint8Array {
  return zipSync({ 'domain-names.txt': Buffer.from(names.map((name) => `${name}\r\n`).join('')) });
}

/** WhoisDS's daily zips, and other lists at paths of their own. */
export class DomainListServer {
  /** By YYYY-MM-DD. As at WhoisDS, a day that is not here is an empty page with status 200. */
  readonly days = new Map<string, Handler>();
  readonly paths = new Map<string, Handler>();
  /** The days and paths asked for. */
  readonly requests: string[] = [];
  #listener: Listener | undefined;

  static async start(): Promise<DomainListServer> {
    const lists = new DomainListServer();
    const server = createServer((request, response) => lists.#answer(request.url ?? '')(request, response));
    lists.#listener = await listen(server);
    return lists;
  }

  get origin(): string {
    return `http://${LOOPBACK}:${this.#listener?.port}`;
  }

  get environment(): Record<string, string> {
    return { BLUEFROG_NEW_DOMAINS_URLS: 'whoisds', BLUEFROG_WHOISDS_URL: this.origin + WHOISDS_PATH };
  }

  publish(date: string, names: string[]): void {
    this.days.set(date, file('application/zip', whoisDsZip(names)));
  }

  async close(): Promise<void> {
    await this.#listener?.close();
  }

  #answer(path: string): Handler {
    const encoded = path.startsWith(WHOISDS_PATH) && /\/([\w+]+=)\/nrd$/.exec(path)?.[1];
    const date = encoded && /^(.+)\.zip$/.exec(Buffer.from(encoded, 'base64').toString())?.[1];
    this.requests.push(date || path);
    return date ? (this.days.get(date) ?? send(200, '')) : (this.paths.get(path) ?? send(404, 'Not found'));
  }
}
