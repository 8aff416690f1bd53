import type { Reject } from '../datasources/files/layout.ts';
import { rowsOf } from '../datasources/store/rows.ts';
import type { Store } from '../datasources/store/store.ts';
import { suppressions } from '../datasources/tables/shortlists.ts';
import type { Viewer } from '../model/account.ts';
import type { Clock, Versions } from '../model/clock.ts';
import { parseDomainName } from '../model/domain-name.ts';
import { Refusal } from '../model/errors.ts';
import { KeyedMutex } from '../model/keyed-mutex.ts';
import type { Page, PageRequest } from '../model/page.ts';
import { requireUnconfined, requireWriter } from './access.ts';
import type { Listed } from './discovery/domain-list.ts';
import { Paging } from './paging.ts';

export const MAX_SUPPRESSIONS = 100_000;
export const MAX_SUPPRESSIONS_PER_CALL = 1000;

export interface Suppression {
  name: string;
  addedAt: Date | null;
}

interface Parts {
  store: Store;
  clock: Clock;
  versions: Versions;
}

/** Each good name once, with the path to it, and a refusal for each bad one. */
function parse(pasted: string[]): { fields: Map<string, string[]>; refusals: Refusal[] } {
  if (pasted.length > MAX_SUPPRESSIONS_PER_CALL) {
    const message = `One call takes up to ${MAX_SUPPRESSIONS_PER_CALL} names, not ${pasted.length}.`;
    throw new Refusal('LIMIT_EXCEEDED', message, ['names']);
  }
  const [fields, refusals] = [new Map<string, string[]>(), [] as Refusal[]];
  for (const [index, text] of pasted.entries()) {
    const field = ['names', String(index)];
    try {
      fields.set(parseDomainName(text, field).name, field);
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      refusals.push(error);
    }
  }
  return { fields, refusals };
}

/** The domains that each user wants left out of their searches, shortlists and exports. */
export class Suppressions {
  readonly #parts: Parts;
  readonly #userTurns = new KeyedMutex();

  constructor(parts: Parts) {
    this.#parts = parts;
  }

  /** `names` are those that were not on the list yet. */
  async add(viewer: Viewer, pasted: string[]): Promise<{ names: string[]; refusals: Refusal[] }> {
    requireWriter(viewer);
    const { store, clock, versions } = this.#parts;
    const { fields, refusals } = parse(pasted);
    const uid = viewer.id;
    return this.#userTurns.run(uid, async () => {
      const names = await this.without(uid, [...fields.keys()], (name) => name);
      const room = MAX_SUPPRESSIONS - (await store.countPartition(suppressions, { uid }));
      const message = `A user can suppress up to ${MAX_SUPPRESSIONS} domains.`;
      for (const name of names.splice(Math.max(0, room)))
        refusals.push(new Refusal('LIMIT_EXCEEDED', message, fields.get(name)));
      const write = { values: { added_at: new Date(clock.now()) }, version: versions.next() };
      await store.mergeMany(
        suppressions,
        names.map((name) => ({ key: { uid, name }, ...write })),
      );
      return { names, refusals };
    });
  }

  async remove(viewer: Viewer, pasted: string[]): Promise<{ names: string[]; refusals: Refusal[] }> {
    requireWriter(viewer);
    const { fields, refusals } = parse(pasted);
    for (const name of await this.without(viewer.id, [...fields.keys()], (name) => name)) {
      refusals.push(new Refusal('NOT_FOUND', `You do not suppress ${name}.`, fields.get(name)));
      fields.delete(name);
    }
    const names = [...fields.keys()];
    await this.#delete(viewer.id, names);
    return { names, refusals };
  }

  /** Adds a file's names, and yields as it goes. Running it again is safe. */
  async *import(
    viewer: Viewer,
    batches: AsyncIterable<(Listed | Reject)[]>,
  ): AsyncGenerator<{ added: number; known: number; rejects: Reject[] }> {
    for await (const batch of batches) {
      while (batch.length > 0) {
        const entries = batch.splice(0, MAX_SUPPRESSIONS_PER_CALL);
        const lines = entries.filter((entry) => 'host' in entry);
        const { names, refusals } = await this.add(
          viewer,
          lines.map(({ host }) => host.replace(/^\*\./, '')),
        );
        const rejects = [
          ...entries.filter((entry) => 'problem' in entry),
          ...refusals.map(({ field, message }) => ({
            line: lines[Number(field?.[1])]?.line ?? 0,
            problem: message,
          })),
        ].sort((a, b) => a.line - b.line);
        yield { added: names.length, known: lines.length - names.length - refusals.length, rejects };
      }
    }
  }

  /** In order of name. */
  async list(viewer: Viewer, request: PageRequest): Promise<Page<Suppression>> {
    requireUnconfined(viewer);
    const paging = new Paging('suppressions', request);
    const options = { limit: paging.limit + 1, after: paging.after && { name: paging.after[0] } };
    const rows = await this.#parts.store.range(suppressions, { uid: viewer.id }, options);
    const found = rows.map(({ name, added_at }) => ({ name, addedAt: added_at }));
    return paging.page(found, ({ name }) => [name, null]);
  }

  /** The items whose domain the user does not suppress, and those that have none. */
  async without<T>(uid: string, items: T[], domainOf: (item: T) => string | null): Promise<T[]> {
    const keys = items.map((item) => ({ uid, name: domainOf(item) || '-' }));
    const listed = await this.#parts.store.getMany(suppressions, keys, []);
    return items.filter((_, index) => !listed[index]);
  }

  async *allOf(uid: string): AsyncGenerator<Suppression> {
    for await (const { name, added_at } of rowsOf(this.#parts.store, suppressions, { uid }))
      yield { name, addedAt: added_at };
  }

  async deleteAllOf(uid: string): Promise<void> {
    const names = await Array.fromAsync(this.allOf(uid), ({ name }) => name);
    while (names.length > 0) await this.#delete(uid, names.splice(0, MAX_SUPPRESSIONS_PER_CALL));
  }

  async #delete(uid: string, names: string[]): Promise<void> {
    const { store, versions } = this.#parts;
    const version = versions.next();
    await Promise.all(names.map((name) => store.delete(suppressions, { uid, name }, version)));
  }
}
