import type { Dialer } from '../../datasources/net/dialer.ts';
import type { Settings } from '../../model/settings.ts';
import type { Runner } from '../runner.ts';
import type { Updates } from '../updates.ts';
import { AlertChannels } from './channels.ts';
import { Courier } from './courier.ts';
import { DeliveryLog } from './deliveries.ts';
import { AlertEvaluator } from './evaluator.ts';
import { AlertFeed } from './feed.ts';
import { Incidents } from './incidents.ts';
import { deleteMonths, type StoreParts } from './monthly.ts';
import { Outbox } from './outbox.ts';
import { AlertRules } from './rules.ts';

/** Those with a `uid`. */
// prettier-ignore
export const ALERT_TABLES = [
  'alert_scopes', 'alert_watches', 'alert_watched_targets', 'incidents', 'open_incidents', 'alert_months',
  'alert_feed', 'alert_feed_heads', 'alert_channels', 'alert_deliveries',
];

/** In the order that an alert passes through them. */
export interface Alerts {
  rules: AlertRules;
  evaluator: AlertEvaluator;
  feed: AlertFeed;
  channels: AlertChannels;
  outbox: Outbox;
  deliveries: DeliveryLog;
  /** Each record has a `kind`, and the thing itself under that name. Channels come as the API shows them, without secrets. */
  allOf(uid: string): AsyncIterable<object>;
  /** All of a user's, incidents included. Call it once they track nothing. */
  deleteAllOf(uid: string): Promise<void>;
}

export function createAlerts(
  parts: StoreParts & { settings: Settings; runner: Runner; updates: Updates; dialer: Dialer },
): Alerts {
  const [rules, feed, incidents] = [new AlertRules(parts), new AlertFeed(parts), new Incidents(parts)];
  const deliveries = new DeliveryLog(parts);
  const sending = { ...parts, feed, deliveries, courier: new Courier(parts) };
  const [channels, outbox] = [new AlertChannels(sending), new Outbox(sending)];
  const evaluator = new AlertEvaluator({ ...parts, rules, incidents, feed, outbox });
  return {
    ...{ rules, evaluator, feed, channels, outbox, deliveries },
    async *allOf(uid) {
      const keepers = {
        scope: rules,
        channel: channels,
        incident: incidents,
        alert: feed,
        delivery: deliveries,
      };
      for (const [kind, keeper] of Object.entries(keepers))
        for await (const record of keeper.allOf(uid)) yield { kind, [kind]: record };
    },
    async deleteAllOf(uid) {
      // Whatever writes goes before what it writes to.
      for (const keeper of [rules, channels, evaluator, incidents, feed, deliveries])
        await keeper.deleteAllOf(uid);
      await deleteMonths(parts, uid);
    },
  };
}
