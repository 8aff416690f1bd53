import { createServer } from 'node:http';
import { gzipSync } from 'node:zlib';
import { DAY_MS } from '../src/model/clock.ts';
import { type CtEntry, sha256 } from './ct-entries.ts';
import { file, type Handler, send } from './handlers.ts';
import { listen, type Listener, LOOPBACK } from './loopback.ts';

const TILE = 256;
const NOT_FOUND = send(404, 'Not found');

const json = (value: object): Handler => file('application/json', JSON.stringify(value));

/** One log. Its root hash and signatures have the right form, and prove nothing. */
export class TestLog {
  readonly name: string;
  readonly isTiled: boolean;
  readonly entries: CtEntry[] = [];
  /** The index of the first of `entries`: a multiple of 256. */
  base = 0;
  /** RFC 6962 pages end at multiples of this. */
  pageCap = 32;
  state = 'usable';
  endsInDays = 400;
  isListedAsTiled: boolean;
  /** Shown in place of the true size, as by a stale cache. */
  staleSize: number | null = null;
  /** Answers in the log's place, for those paths that it gives a handler for. */
  fault: (path: string) => Handler | false | undefined = () => undefined;
  readonly requests: string[] = [];

  constructor(name: string, isTiled: boolean) {
    this.name = name;
    this.isTiled = this.isListedAsTiled = isTiled;
  }

  get size(): number {
    return this.base + this.entries.length;
  }

  answer(path: string): Handler {
    this.requests.push(path);
    return this.fault(path) || (this.isTiled ? this.#tiled(path) : this.#classic(path));
  }

  listing(origin: string): object {
    const url = `${origin}/${this.name}/`;
    const end = Date.now() + this.endsInDays * DAY_MS;
    return {
      ...{ description: `Testnet '${this.name}'`, log_id: sha256(this.name).toString('base64'), mmd: 86400 },
      key: btoa(this.name),
      ...(this.isListedAsTiled ? { submission_url: `${origin}/submit/`, monitoring_url: url } : { url }),
      state: { [this.state]: { timestamp: '2025-01-01T00:00:00Z' } },
      temporal_interval: { start_inclusive: new Date(end - 182 * DAY_MS), end_exclusive: new Date(end) },
    };
  }

  get #head(): { size: number; hash: string } {
    const size = this.staleSize ?? this.size;
    return { size, hash: sha256(String(size)).toString('base64') };
  }

  #classic(path: string): Handler {
    const { size, hash } = this.#head;
    if (path === 'ct/v1/get-sth')
      return json({
        tree_size: size,
        timestamp: Date.now(),
        sha256_root_hash: hash,
        tree_head_signature: hash,
      });
    const range = /^ct\/v1\/get-entries\?start=(\d+)&end=(\d+)$/.exec(path);
    if (range === null) return NOT_FOUND;
    const [start, last] = [Number(range[1]), Number(range[2])];
    if (start < this.base || start >= this.size || last < start) return send(400, 'Bad range');
    const end = Math.min(last + 1, start - (start % this.pageCap) + this.pageCap);
    const entries = this.entries.slice(start - this.base, end - this.base).map((entry) => ({
      leaf_input: entry.leafInput.toString('base64'),
      extra_data: entry.extraData.toString('base64'),
    }));
    return json({ entries });
  }

  #tiled(path: string): Handler {
    const { size, hash } = this.#head;
    const origin = `logs.test/${this.name}`;
    if (path === 'checkpoint')
      return file('text/plain', `${origin}\n${size}\n${hash}\n\n— ${origin} ${hash}\n`);
    const [, groups, partial] = /^tile\/data\/((?:x\d{3}\/)*\d{3})(?:\.p\/([1-9]\d*))?$/.exec(path) ?? [];
    if (groups === undefined) return NOT_FOUND;
    const start = Number(groups.replace(/\D/g, '')) * TILE - this.base;
    const held = start < 0 ? [] : this.entries.slice(start, start + TILE);
    const width = Number(partial ?? TILE);
    if (held.length < width || (partial && held.length === TILE)) return NOT_FOUND;
    const tile = Buffer.concat(held.slice(0, width).map(({ tileLeaf }) => tileLeaf));
    return file('application/octet-stream', gzipSync(tile), { 'content-encoding': 'gzip' });
  }
}

/** The log list, and the logs in it. */
export class CtServer {
  readonly logs = new Map<string, TestLog>();
  listFault: Handler | null = null;
  #listener: Listener | undefined;

  static async start(): Promise<CtServer> {
    const ct = new CtServer();
    ct.#listener = await listen(
      createServer((request, response) => ct.#answer(request.url ?? '')(request, response)),
    );
    return ct;
  }

  get environment(): Record<string, string> {
    return {
      BLUEFROG_CT_LOGS: 'all',
      BLUEFROG_CT_LOG_LIST_URL: `${this.#origin}/log_list.json`,
      BLUEFROG_CT_POLL_SECONDS: '1',
    };
  }

  add(name: string, kind: 'rfc6962' | 'tiled', entries: CtEntry[] = []): TestLog {
    const log = new TestLog(name, kind === 'tiled');
    log.entries.push(...entries);
    this.logs.set(name, log);
    return log;
  }

  async close(): Promise<void> {
    await this.#listener?.close();
  }

  get #origin(): string {
    return `http://${LOOPBACK}:${this.#listener?.port}`;
  }

  #answer(target: string): Handler {
    const [, name = '', ...path] = target.split('/');
    if (name !== 'log_list.json') return this.logs.get(name)?.answer(path.join('/')) ?? NOT_FOUND;
    const listed = (isTiled: boolean): object[] =>
      [...this.logs.values()]
        .filter((log) => log.isListedAsTiled === isTiled)
        .map((log) => log.listing(this.#origin));
    const operators = [
      { name: 'Classic Logs', email: ['ct@logs.test'], logs: listed(false) },
      { name: 'Static Logs', email: ['ct@logs.test'], tiled_logs: listed(true) },
    ];
    return this.listFault ?? json({ version: '1.0', log_list_timestamp: new Date(), operators });
  }
}
