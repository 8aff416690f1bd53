import { getRow, rowsOf, updateRow } from '../../datasources/store/rows.ts';
import { alertChannels } from '../../datasources/tables/alerts.ts';
import type { Key } from '../../datasources/tables/table.ts';
import { ALERT_LIMITS, type Delivery, type FedAlert } from '../../model/alerts.ts';
import { DAY_MS, HOUR_MS, MINUTE_MS, SECOND_MS } from '../../model/clock.ts';
import type { Settings } from '../../model/settings.ts';
import { timedId, timeOf } from '../../model/timed-id.ts';
import { actingAs } from '../account-data/holdings.ts';
import type { ChannelRow, Courier, Setback } from './courier.ts';
import type { DeliveryLog } from './deliveries.ts';
import type { AlertFeed } from './feed.ts';
import { withinGroup } from './incidents.ts';
import { channelKeyOf, markChannel } from './marks.ts';
import type { StoreParts } from './monthly.ts';

type ChannelKey = Key<typeof alertChannels>;

interface Parts extends StoreParts {
  settings: Settings;
  feed: AlertFeed;
  courier: Courier;
  deliveries: DeliveryLog;
}

/** The wait after each attempt, as Standard Webhooks suggests. */
const RETRY_GAPS_MS = [
  5 * SECOND_MS,
  5 * MINUTE_MS,
  30 * MINUTE_MS,
  ...[2, 5, 10, 14, 20, 24].map((hours) => hours * HOUR_MS),
];

export function newDelivery(now: number, channelId: string, alertIds: string[]): Delivery {
  return {
    ...{ id: timedId(now, channelId, alertIds), channelId, state: 'PENDING', isTest: false, alertIds },
    ...{
      createdAt: new Date(now),
      attempts: 0,
      lastAttemptAt: null,
      nextAttemptAt: new Date(now),
      lastError: null,
    },
  };
}

/** Works each channel through its user's feed, one message at a time, so that a recovery never overtakes its alert. */
export class Outbox {
  readonly #parts: Parts;

  constructor(parts: Parts) {
    this.#parts = parts;
  }

  async wakeAllOf(uid: string): Promise<void> {
    for await (const { id, is_enabled } of rowsOf(this.#parts.store, alertChannels, { uid }))
      if (is_enabled) await markChannel(this.#parts, { uid, id });
  }

  /** Takes the subject of a mark, and makes the channel's next attempt if that is due. */
  async attend(subject: string, signal: AbortSignal): Promise<void> {
    const { store, deliveries, courier } = this.#parts;
    const key = channelKeyOf(subject);
    let claimedAt: Date | null | undefined;
    const channel = await updateRow(store, alertChannels, key, async (row) => {
      if (!row?.is_enabled) return null;
      const claimed = await this.#claimAttempt(key, row.sending ? row : await this.#gather(key, row));
      claimedAt = claimed.sending === row.sending ? undefined : claimed.sending?.lastAttemptAt;
      return claimed === row ? null : claimed;
    });
    if (!channel?.sending || !claimedAt) return;
    const { sending } = channel;
    await deliveries.write(key.uid, sending);
    const alerts = await this.#alertsOf(key.uid, channel.position, sending.alertIds);
    const setback =
      alerts.length > 0
        ? await courier.send(channel, { id: sending.id, createdAt: sending.createdAt, alerts }, signal)
        : { error: 'Its alerts are no longer kept.', isFinal: true };
    await this.#settle(key, sending, setback);
  }

  async #alertsOf(uid: string, position: string | null, ids: string[]): Promise<FedAlert[]> {
    const wanted = new Set(ids);
    return (await this.#waiting(uid, position)).filter(({ id }) => wanted.has(id));
  }

  /** Two reads, since one ends with its month. */
  async #waiting(uid: string, position: string | null): Promise<FedAlert[]> {
    const { feed } = this.#parts;
    const first = await feed.after(uid, position);
    const last = first.at(-1);
    return last ? [...first, ...(await feed.after(uid, last.cursor))].slice(0, ALERT_LIMITS.perMessage) : [];
  }

  /** A domain's present group counts too, since the group may have been renamed while its alert waited. */
  async #meantFor(uid: string, channel: ChannelRow, alerts: FedAlert[]): Promise<FedAlert[]> {
    const { group_name: own, incoming_group: incoming } = channel;
    if (own === null) return alerts;
    const wasOwn = ({ group }: FedAlert): boolean => group === own || group === (incoming ?? own);
    const others = alerts.filter((alert) => !wasOwn(alert));
    const isOwnNow = new Set(await withinGroup(this.#parts.store, actingAs(uid), own, others));
    return alerts.filter((alert) => wasOwn(alert) || isOwnNow.has(alert));
  }

  /** Makes a message of all that waits, once the oldest has waited long enough for company. */
  async #gather(key: ChannelKey, row: ChannelRow): Promise<ChannelRow> {
    const { clock, settings } = this.#parts;
    const waiting = await this.#waiting(key.uid, row.position);
    const end = waiting.at(-1)?.cursor;
    if (end === undefined) return row;
    const own = await this.#meantFor(key.uid, row, waiting);
    const readyAt = own[0] ? timeOf(own[0].cursor) + settings.alerts.gatherSeconds * 1000 : Infinity;
    if (readyAt <= clock.now())
      return {
        ...row,
        sending: newDelivery(
          clock.now(),
          key.id,
          own.map(({ id }) => id),
        ),
        sending_until: end,
      };
    await markChannel(this.#parts, key, own[0] ? readyAt : clock.now() + SECOND_MS);
    return own[0] ? row : { ...row, position: end };
  }

  /** The retry is booked before the attempt, so that a process may die during it. */
  async #claimAttempt(key: ChannelKey, row: ChannelRow): Promise<ChannelRow> {
    const { sending } = row;
    if (sending === null) return row;
    const now = this.#parts.clock.now();
    const dueAt = sending.nextAttemptAt?.getTime() ?? 0;
    const nextAt = dueAt > now ? dueAt : now + (RETRY_GAPS_MS[sending.attempts] ?? MINUTE_MS);
    await markChannel(this.#parts, key, nextAt);
    if (dueAt > now) return row;
    const attempt = {
      attempts: sending.attempts + 1,
      lastAttemptAt: new Date(now),
      nextAttemptAt: new Date(nextAt),
    };
    return { ...row, sending: { ...sending, ...attempt } };
  }

  async #settle(key: ChannelKey, sending: Delivery, setback: Setback | null): Promise<void> {
    const { store, clock, deliveries } = this.#parts;
    const isOver =
      setback === null || setback.isGone || setback.isFinal || sending.attempts > RETRY_GAPS_MS.length;
    const askedAt = clock.now() + Math.min(setback?.retryAfterMs ?? 0, DAY_MS);
    const nextAt = Math.ceil(Math.max(sending.nextAttemptAt?.getTime() ?? 0, askedAt));
    const settled: Delivery = {
      ...sending,
      state: setback === null ? 'DELIVERED' : isOver ? 'FAILED' : 'PENDING',
      nextAttemptAt: isOver ? null : new Date(nextAt),
      lastError: setback?.error ?? null,
    };
    // The channel may have been disabled or deleted meanwhile, and its user with it.
    if ((await getRow(store, alertChannels, key, ['sending']))?.sending?.id !== sending.id) return;
    await deliveries.write(key.uid, settled);
    await updateRow(store, alertChannels, key, (row) => {
      if (row?.sending?.id !== sending.id) return null;
      if (!isOver) return { ...row, sending: settled };
      const disabled = setback?.isGone && { is_enabled: false, disabled_reason: setback.error };
      return { ...row, ...disabled, position: row.sending_until, sending: null, sending_until: null };
    });
    await markChannel(this.#parts, key, isOver ? 0 : nextAt);
  }
}
