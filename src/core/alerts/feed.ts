import { getRow, type Unrevised, updateRow } from '../../datasources/store/rows.ts';
import { alertFeed, alertFeedHeads } from '../../datasources/tables/alerts.ts';
import type { Row } from '../../datasources/tables/table.ts';
import type { Viewer } from '../../model/account.ts';
import type { Alert, FedAlert } from '../../model/alerts.ts';
import { Refusal } from '../../model/errors.ts';
import type { Page, PageRequest } from '../../model/page.ts';
import { isTimedId, timedId, timeOf } from '../../model/timed-id.ts';
import { eraseRevised } from '../account-data/holdings.ts';
import { Paging } from '../paging.ts';
import type { Updates } from '../updates.ts';
import { withinGroup } from './incidents.ts';
import {
  batchesOf,
  deleteMonthly,
  KEPT_SECONDS,
  monthlyKey,
  noteMonth,
  pageOf,
  type StoreParts,
} from './monthly.ts';

/** Far more than are ever in flight when a process dies. */
const REMEMBERED_IDS = 200;
const START = timedId(0);

function toAlerts(rows: Row<typeof alertFeed>[]): FedAlert[] {
  return rows.flatMap(({ id, alert }) => (alert ? { ...alert, cursor: id } : []));
}

/** Each user's alerts in one order. Nothing lands behind a place already read, so a reader needs only its cursor. */
export class AlertFeed {
  readonly #parts: StoreParts & { updates: Updates };

  constructor(parts: StoreParts & { updates: Updates }) {
    this.#parts = parts;
  }

  /** Adding an alert again changes nothing. */
  async append(uid: string, alert: Alert): Promise<void> {
    const { store, clock, updates } = this.#parts;
    const head = await updateRow(
      store,
      alertFeedHeads,
      { uid },
      async (held) => {
        if (held?.recent_ids.includes(alert.id)) return null;
        await this.#writeLatest(uid, held);
        const position = timedId(Math.max(clock.now(), timeOf(held?.position ?? START) + 1), alert.id);
        return {
          position,
          latest: alert,
          recent_ids: [...(held?.recent_ids ?? []), alert.id].slice(-REMEMBERED_IDS),
        };
      },
      KEPT_SECONDS,
    );
    await this.#writeLatest(uid, head);
    updates.announce(`alerts:${uid}`);
  }

  /** The cursor of the newest alert. */
  async end(uid: string): Promise<string> {
    return (await getRow(this.#parts.store, alertFeedHeads, { uid }, ['position']))?.position ?? START;
  }

  /** The next few hundred, oldest first. The caller checks who may see them. */
  async after(uid: string, cursor: string | null): Promise<FedAlert[]> {
    for await (const rows of batchesOf(this.#parts.store, alertFeed, uid, { after: cursor }))
      return toAlerts(rows);
    return [];
  }

  /** Newest first. */
  list(viewer: Viewer, request: PageRequest): Promise<Page<FedAlert>> {
    const { store } = this.#parts;
    const paging = new Paging('alerts', request);
    const batches = batchesOf(store, alertFeed, viewer.id, { after: paging.after?.[0], descending: true });
    return pageOf(
      paging,
      batches,
      (rows) => withinGroup(store, viewer, null, toAlerts(rows)),
      ({ cursor }) => cursor,
    );
  }

  /** Yields each alert beyond `after`, or from now on. */
  async watch(viewer: Viewer, after: string | null): Promise<AsyncIterableIterator<FedAlert>> {
    if (after !== null && !isTimedId(after))
      throw new Refusal('INVALID', 'after is not the cursor of an alert.', ['after']);
    let cursor = after ?? (await this.end(viewer.id));
    const readOn = async (): Promise<FedAlert[]> => {
      const alerts = await this.after(viewer.id, cursor);
      cursor = alerts.at(-1)?.cursor ?? cursor;
      return withinGroup(this.#parts.store, viewer, null, alerts);
    };
    const batches = this.#parts.updates.watch(`alerts:${viewer.id}`, readOn, () => false);
    const alerts = (async function* () {
      for await (const batch of batches) yield* batch;
    })();
    const iterator: AsyncIterableIterator<FedAlert> = {
      next: () => alerts.next(),
      return: async () => {
        await batches.return?.();
        return alerts.return();
      },
      [Symbol.asyncIterator]: () => iterator,
    };
    return iterator;
  }

  async *allOf(uid: string): AsyncGenerator<FedAlert> {
    for await (const rows of batchesOf(this.#parts.store, alertFeed, uid)) yield* toAlerts(rows);
  }

  async deleteAllOf(uid: string): Promise<void> {
    await eraseRevised(this.#parts, alertFeedHeads, { uid });
    await deleteMonthly(this.#parts, alertFeed, uid);
  }

  async #writeLatest(uid: string, head: Unrevised<typeof alertFeedHeads> | null): Promise<void> {
    if (!head?.position || !head.latest) return;
    const { store, versions } = this.#parts;
    const key = monthlyKey(uid, head.position);
    if (await getRow(store, alertFeed, key, [])) return;
    await noteMonth(this.#parts, uid, head.position);
    await store.patch(
      alertFeed,
      key,
      { alert: head.latest },
      { version: versions.next(), ttlSeconds: KEPT_SECONDS },
    );
  }
}
