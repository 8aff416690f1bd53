import { isDeepStrictEqual } from 'node:util';
import { advance, type Standing, type Step } from '../../analysis/alerts/advance.ts';
import { getRow, rowsOf, type Unrevised, updateRow } from '../../datasources/store/rows.ts';
import { alertWatchedTargets, alertWatches } from '../../datasources/tables/alerts.ts';
import { factsKey } from '../../datasources/tables/domains-processed.ts';
import { trackedDomains, userDomainPrefs } from '../../datasources/tables/profiles.ts';
import { type Alert, SCANNER_OF } from '../../model/alerts.ts';
import { MINUTE_MS } from '../../model/clock.ts';
import { splitName } from '../../model/domain-name.ts';
import type { Settings } from '../../model/settings.ts';
import { isPageId, type Target, targetOf } from '../../model/target.ts';
import { eraseRevised } from '../account-data/holdings.ts';
import type { Runner } from '../runner.ts';
import type { AlertFeed } from './feed.ts';
import type { Incidents } from './incidents.ts';
import { markTarget, markWithPages, USER_PREFIX } from './marks.ts';
import { type StoreParts } from './monthly.ts';
import type { Outbox } from './outbox.ts';
import type { AlertRules } from './rules.ts';
import { readSituation } from './situation.ts';

type Watch = Unrevised<typeof alertWatches>;

interface Parts extends StoreParts {
  settings: Settings;
  runner: Runner;
  rules: AlertRules;
  incidents: Incidents;
  feed: AlertFeed;
  outbox: Outbox;
}

const PUBLISHED = { unpublished_incidents: [], unpublished_alerts: [] };
const NO_WATCH: Watch = { troubles: [], baselines: {}, version: null, ...PUBLISHED };

function isSame(a: Standing, b: Standing): boolean {
  return isDeepStrictEqual([a.troubles, { ...a.baselines }], [b.troubles, { ...b.baselines }]);
}

/** Turns stored facts into incidents and alerts. It may run twice, or die anywhere, and each is still raised once. */
export class AlertEvaluator {
  readonly #parts: Parts;

  constructor(parts: Parts) {
    this.#parts = parts;
  }

  /** Takes the subject of a mark. */
  async attend(subject: string): Promise<void> {
    if (subject.startsWith(USER_PREFIX)) return this.#markAllOf(subject.slice(USER_PREFIX.length));
    const { store } = this.#parts;
    const target = targetOf(subject);
    const users = new Set(target.userId === null ? [] : [target.userId]);
    if (!isPageId(subject)) {
      for await (const { uid } of rowsOf(store, userDomainPrefs, factsKey(target.domain))) users.add(uid);
      // Those who have just left may have incidents to close.
      for await (const { uid, troubles, baselines, ...rest } of rowsOf(store, alertWatches, {
        target: subject,
      }))
        if (!isSame({ troubles, baselines }, NO_WATCH) || rest.unpublished_incidents.length > 0)
          users.add(uid);
    }
    for (const uid of users) await this.#evaluate(uid, target);
  }

  /** What is remembered between looks is worked out from facts and rules, so an export has no need of it. */
  async deleteAllOf(uid: string): Promise<void> {
    const { store, versions } = this.#parts;
    for await (const { target } of rowsOf(store, alertWatchedTargets, { uid })) {
      await eraseRevised(this.#parts, alertWatches, { target, uid });
      await store.delete(alertWatchedTargets, { uid, target }, versions.next());
    }
  }

  async #markAllOf(uid: string): Promise<void> {
    for await (const { name } of rowsOf(this.#parts.store, trackedDomains, { uid }))
      await markWithPages(this.#parts, uid, name);
  }

  async #evaluate(uid: string, target: Target): Promise<void> {
    const { store, versions } = this.#parts;
    const key = { target: target.id, uid };
    const watch = await updateRow(store, alertWatches, key, async (row) => {
      const held = row ?? NO_WATCH;
      const step = await this.#step(uid, target, held);
      if (isSame(held, step)) return null;
      if (held.version === null)
        await store.patch(alertWatchedTargets, key, {}, { version: versions.next() });
      const incidents = [...held.unpublished_incidents, ...step.incidents];
      return {
        troubles: step.troubles,
        baselines: step.baselines,
        unpublished_incidents: [...new Map(incidents.map((incident) => [incident.id, incident])).values()],
        unpublished_alerts: [...held.unpublished_alerts, ...step.alerts],
        version: Math.max(versions.next(), (held.version ?? 0) + 1),
      };
    });
    if (!watch || watch.unpublished_incidents.length + watch.unpublished_alerts.length === 0) return;
    await this.#publish(uid, watch);
    await updateRow(store, alertWatches, key, (row) =>
      row?.version === watch.version ? { ...row, ...PUBLISHED } : null,
    );
  }

  /** Re-tests and later looks are asked for before the step is stored: one too many does no harm. */
  async #step(uid: string, target: Target, held: Watch): Promise<Step> {
    const { clock, settings, runner, incidents } = this.#parts;
    const [situation, open] = await Promise.all([
      readSituation(this.#parts, uid, target),
      incidents.read(
        uid,
        held.troubles.map(({ id }) => id),
      ),
    ]);
    const now = clock.now();
    const acknowledgedIds = new Set(
      open.flatMap((incident) => (incident?.acknowledgedAt ? incident.id : [])),
    );
    const step = advance(held, {
      ...situation,
      now,
      acknowledgedIds,
      retestMs: settings.alerts.retestSeconds * 1000,
    });
    for (const kind of step.retests) {
      // All who doubt the same look share one re-test.
      const scanId = `retest ${SCANNER_OF[kind]} ${situation.foundAt(kind)?.getTime()}`;
      await runner.request(target.id, {
        scanId,
        userId: uid,
        scanners: [SCANNER_OF[kind]],
        requestedAt: new Date(now),
      });
    }
    if (step.wakeTimes.length > 0) await markTarget(this.#parts, target.id, Math.min(...step.wakeTimes));
    return step;
  }

  async #publish(uid: string, watch: Watch): Promise<void> {
    const { incidents, feed, outbox } = this.#parts;
    for (const incident of watch.unpublished_incidents)
      await incidents.write(uid, incident, watch.version ?? 0);
    for (const alert of watch.unpublished_alerts) await feed.append(uid, alert);
    const last = watch.unpublished_alerts.at(-1);
    if (last) await Promise.all([outbox.wakeAllOf(uid), this.#noteNotified(uid, last)]);
  }

  async #noteNotified(uid: string, { domainName, raisedAt }: Alert): Promise<void> {
    const { store } = this.#parts;
    const key = { ...factsKey(splitName(domainName)), uid };
    if (!(await getRow(store, userDomainPrefs, key, []))) return;
    // Backdated, so that it cannot bring back the row of a user who is untracking just now.
    const version = (raisedAt.getTime() - MINUTE_MS) * 1000;
    await store.patch(userDomainPrefs, key, { last_notification: raisedAt }, { version });
  }
}
