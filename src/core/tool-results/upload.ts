import { hash, randomUUID } from 'node:crypto';
import type { Store } from '../../datasources/store/store.ts';
import { miscToolResults } from '../../datasources/tables/audits.ts';
import type { Key } from '../../datasources/tables/table.ts';
import { toolResultDays, toolResultIndex } from '../../datasources/tables/tool-results.ts';
import { type Clock, DAY_MS, type Versions } from '../../model/clock.ts';
import { Refusal } from '../../model/errors.ts';
import { TOOL_RESULT_LIMITS, type ToolResult, type ToolResultDraft } from '../../model/tool-result.ts';
import { erasedIn } from '../erasure/erased.ts';
import { bytesOf, cleanResult } from './clean.ts';

export interface ToolResultParts {
  store: Store;
  clock: Clock;
  versions: Versions;
}

export type Stored = { result: ToolResult; isReplacement: boolean };
type Identity = Pick<ToolResult, 'domain' | 'url' | 'tool' | 'scannedAt'>;

export function dayOf(ms: number): number {
  return Math.floor(ms / DAY_MS);
}

/** The table's key has no place for a user, so the tool's name carries one. */
export function resultKey(
  uid: string,
  { domain, url, tool, scannedAt }: Identity,
): Key<typeof miscToolResults> {
  return { domain, url, tool_name: `${tool.toLowerCase()}@${uid}`, scan_date: scannedAt };
}

function indexKey(uid: string, { url, tool, scannedAt }: Identity): Key<typeof toolResultIndex> {
  const id = hash('sha256', `${url} ${tool.toLowerCase()}`).slice(0, 24);
  return { uid, day: dayOf(scannedAt.getTime()), scan_date: scannedAt, id };
}

/** One mutation or file. It may replace what earlier ones stored, but never what it has stored itself. */
export class Upload {
  readonly #parts: ToolResultParts;
  readonly #uid: string;
  readonly #id = randomUUID();
  readonly #now: number;
  readonly #countsByDay = new Map<number, number>();

  constructor(parts: ToolResultParts, uid: string) {
    this.#parts = parts;
    this.#uid = uid;
    this.#now = parts.clock.now();
  }

  /** One answer for each draft. Call it for one batch at a time. */
  async add(drafts: ToolResultDraft[]): Promise<(Stored | Refusal)[]> {
    const { store } = this.#parts;
    const answers: (Stored | Refusal)[] = [];
    const erased = await erasedIn(store);
    const clean = drafts.flatMap((draft, index) => {
      const path = ['results', String(index)];
      try {
        const result = cleanResult(draft, this.#now, path);
        const erasure = erased.refusalOf(result.domain, path);
        if (erasure) throw erasure;
        return { index, path, result, key: indexKey(this.#uid, result) };
      } catch (error) {
        if (!(error instanceof Refusal)) throw error;
        answers[index] = error;
        return [];
      }
    });
    const listed = await store.getMany(
      toolResultIndex,
      clean.map(({ key }) => key),
      ['upload'],
    );
    const accepted = new Map<string, ToolResult>();
    for (const [at, { index, path, result, key }] of clean.entries()) {
      const [name, earlier] = [`${key.id} ${key.scan_date.getTime()}`, listed[at]];
      if (accepted.has(name) || earlier?.upload === this.#id) {
        const message =
          'An earlier result here has the same URL, tool and time. Join them, or give each its own time.';
        answers[index] = new Refusal('INVALID', message, path);
      } else if (!earlier && !(await this.#takeRoom(key.day))) {
        const date = result.scannedAt.toISOString().slice(0, 10);
        const message = `You have ${TOOL_RESULT_LIMITS.perDay} results dated ${date}, the most for one day.`;
        answers[index] = new Refusal('LIMIT_EXCEEDED', message, path);
      } else {
        accepted.set(name, result);
        answers[index] = { result, isReplacement: Boolean(earlier) };
      }
    }
    await this.#write([...accepted.values()]);
    return answers;
  }

  async #takeRoom(day: number): Promise<boolean> {
    const count =
      this.#countsByDay.get(day) ??
      (await this.#parts.store.countPartition(toolResultIndex, { uid: this.#uid, day }));
    this.#countsByDay.set(day, count + 1);
    return count < TOOL_RESULT_LIMITS.perDay;
  }

  /** Pointers go first, so that a crash leaves no data that deletion cannot find. */
  async #write(results: ToolResult[]): Promise<void> {
    const { store, versions } = this.#parts;
    const [uid, options] = [this.#uid, { version: versions.next() }];
    const days = [...new Set(results.map(({ scannedAt }) => dayOf(scannedAt.getTime())))];
    const written = { written_at: new Date(this.#now) };
    await Promise.all(days.map((day) => store.patch(toolResultDays, { uid, day }, written, options)));
    await Promise.all(
      results.map((result) => {
        const { domain, url, tool } = result;
        const values = { domain, url, tool, bytes: bytesOf(result), upload: this.#id };
        return store.patch(toolResultIndex, indexKey(uid, result), values, options);
      }),
    );
    await Promise.all(
      results.map((result) => {
        const values = { owner: uid, data: result.data, numeric_data: result.numbers };
        return store.patch(miscToolResults, resultKey(uid, result), values, options);
      }),
    );
  }
}
