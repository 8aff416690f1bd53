import { rowsOf } from '../../datasources/store/rows.ts';
import { alertChannels, alertDeliveries, alertFeed, alertScopes } from '../../datasources/tables/alerts.ts';
import { batchesOf, deleteMonthly } from '../alerts/monthly.ts';
import type { DataKeeper, DataParts } from './holdings.ts';

/** Rules, channels, alerts and deliveries. A chat channel's URL is a secret, so no destination is given. */
export function alertData(parts: DataParts): DataKeeper {
  const { store } = parts;
  return {
    async *allOf(uid) {
      for await (const { scope, rules, muted_until } of rowsOf(store, alertScopes, { uid }))
        yield { kind: 'rules', scope, rules, mutedUntil: muted_until };
      for await (const { id, kind, name, group_name, is_enabled } of rowsOf(store, alertChannels, { uid }))
        yield { kind: 'channel', channel: { id, kind, name, group: group_name, isEnabled: is_enabled } };
      for await (const rows of batchesOf(store, alertFeed, uid))
        yield* rows.map(({ alert }) => ({ kind: 'alert', alert }));
      for await (const rows of batchesOf(store, alertDeliveries, uid))
        yield* rows.map(({ delivery }) => ({ kind: 'delivery', delivery }));
    },
    async deleteAllOf(uid) {
      for (const table of [alertFeed, alertDeliveries]) await deleteMonthly(parts, table, uid);
    },
  };
}
