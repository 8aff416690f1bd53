import { alertDeliveries } from '../../datasources/tables/alerts.ts';
import type { Row } from '../../datasources/tables/table.ts';
import type { Viewer } from '../../model/account.ts';
import type { Delivery } from '../../model/alerts.ts';
import type { Page, PageRequest } from '../../model/page.ts';
import { requireUnconfined } from '../access.ts';
import { Paging } from '../paging.ts';
import {
  batchesOf,
  deleteMonthly,
  KEPT_SECONDS,
  monthlyKey,
  noteMonth,
  pageOf,
  type StoreParts,
} from './monthly.ts';

function toDeliveries(rows: Row<typeof alertDeliveries>[]): Delivery[] {
  return rows.flatMap(({ delivery }) => delivery ?? []);
}

/** What became of each message. */
export class DeliveryLog {
  readonly #parts: StoreParts;

  constructor(parts: StoreParts) {
    this.#parts = parts;
  }

  async write(uid: string, delivery: Delivery): Promise<void> {
    const { store, versions } = this.#parts;
    await noteMonth(this.#parts, uid, delivery.id);
    const options = { version: versions.next(), ttlSeconds: KEPT_SECONDS };
    await store.patch(alertDeliveries, monthlyKey(uid, delivery.id), { delivery }, options);
  }

  /** Newest first. */
  list(viewer: Viewer, channelId: string | null, request: PageRequest): Promise<Page<Delivery>> {
    requireUnconfined(viewer);
    const paging = new Paging(['alert-deliveries', channelId], request);
    const options = { after: paging.after?.[0], descending: true };
    return pageOf(
      paging,
      batchesOf(this.#parts.store, alertDeliveries, viewer.id, options),
      (rows) =>
        toDeliveries(rows).filter((delivery) => channelId === null || delivery.channelId === channelId),
      ({ id }) => id,
    );
  }

  async *allOf(uid: string): AsyncGenerator<Delivery> {
    for await (const rows of batchesOf(this.#parts.store, alertDeliveries, uid)) yield* toDeliveries(rows);
  }

  deleteAllOf(uid: string): Promise<void> {
    return deleteMonthly(this.#parts, alertDeliveries, uid);
  }
}
