import { rowsOf } from '../../datasources/store/rows.ts';
import type { Store } from '../../datasources/store/store.ts';
import { alertMarks } from '../../datasources/tables/alerts.ts';
import { trackedPages } from '../../datasources/tables/pages.ts';
import { SCANNER_OF } from '../../model/alerts.ts';
import { DAY_MS, HOUR_MS } from '../../model/clock.ts';
import { pageId } from '../../model/target.ts';
import type { StoreParts } from './monthly.ts';

export type MarkQueue = 'targets' | 'channels';

export interface Mark {
  dueAt: number;
  subject: string;
}

/** After a longer stop, the daily sweep finds what was due. */
export const MARK_KEPT_MS = 7 * DAY_MS;
/** A subject of `targets` that stands for all of one user's. */
export const USER_PREFIX = 'user:';
const WATCHED_SCANNERS: readonly string[] = Object.values(SCANNER_OF);

/** Asks for a look at the subject, at `at` or as soon as may be. Call it after writing what is to be seen. */
export async function mark(parts: StoreParts, queue: MarkQueue, subject: string, at = 0): Promise<void> {
  const now = parts.clock.now();
  // The daily sweep comes to later times soon enough.
  if (at > now + MARK_KEPT_MS) return;
  const dueAt = Math.max(now, at);
  const key = { queue, hour: Math.floor(dueAt / HOUR_MS), due_at: new Date(dueAt), subject };
  const ttlSeconds = Math.ceil((dueAt - now + MARK_KEPT_MS) / 1000);
  await parts.store.patch(alertMarks, key, {}, { version: parts.versions.next(), ttlSeconds });
}

export function markTarget(parts: StoreParts, targetId: string, at?: number): Promise<void> {
  return mark(parts, 'targets', targetId, at);
}

/** Call once anything that a user's alerts on this domain depend on has changed. */
export async function markWithPages(parts: StoreParts, uid: string, domain: string): Promise<void> {
  await markTarget(parts, domain);
  for await (const { url } of rowsOf(parts.store, trackedPages, { uid, domain }))
    await markTarget(parts, pageId(url, uid));
}

export function markChannel(parts: StoreParts, key: { uid: string; id: string }, at?: number): Promise<void> {
  return mark(parts, 'channels', `${key.id} ${key.uid}`, at);
}

export function channelKeyOf(subject: string): { uid: string; id: string } {
  const gap = subject.indexOf(' ');
  return { id: subject.slice(0, gap), uid: subject.slice(gap + 1) };
}

/** Null for a domain, which is nobody's own. */
export function userOfMark(subject: string): string | null {
  if (subject.startsWith(USER_PREFIX)) return subject.slice(USER_PREFIX.length);
  return subject.includes(' ') ? subject.slice(subject.indexOf(' ') + 1) : null;
}

export async function noteLook(parts: StoreParts, targetId: string, scanner: string): Promise<void> {
  if (WATCHED_SCANNERS.includes(scanner)) await markTarget(parts, targetId);
}

/** In order of time, both ends included. */
export async function* marksBetween(
  store: Store,
  queue: MarkQueue,
  from: number,
  to: number,
): AsyncGenerator<Mark> {
  const after = { due_at: new Date(from), subject: ' ' };
  for (let hour = Math.floor(from / HOUR_MS); hour * HOUR_MS <= to; hour++) {
    for await (const { due_at, subject } of rowsOf(store, alertMarks, { queue, hour }, after)) {
      if (due_at.getTime() > to) return;
      yield { dueAt: due_at.getTime(), subject };
    }
  }
}
