import { statfs } from 'node:fs/promises';
import { setImmediate as breathe, setTimeout as sleep } from 'node:timers/promises';
import { getRow, updateRow } from '../../datasources/store/rows.ts';
import { domains } from '../../datasources/tables/discovery.ts';
import { discoveryCounters } from '../../datasources/tables/intake.ts';
import type { Viewer } from '../../model/account.ts';
import { type Clock, DAY_MS, SECOND_MS } from '../../model/clock.ts';
import type { Admission, DiscoverySource, HostSighting } from '../../model/discovery.ts';
import { KeyedMutex } from '../../model/keyed-mutex.ts';
import { requireAdmin } from '../access.ts';
import { erasedIn } from '../erasure/erased.ts';
import { Backlog } from './backlog.ts';
import { Candidates } from './candidates.ts';
import { type Objection, objectionTo } from './rules.ts';
import {
  type Entry,
  isHeld,
  RECORD_COLUMNS,
  type RowParts,
  writeCertificateRows,
  writeFacts,
  writeRecords,
  writeSearchRows,
} from './sighting-rows.ts';

// The API gets a turn after this many names.
const SLICE = 250;
// These end by themselves, and would never offer a name again.
const UNCAPPED: readonly DiscoverySource[] = ['import', 'etl'];

/** The one way that feeds, jobs and imports bring names in. Seeing a name again erases nothing. */
export class Discovery {
  readonly backlog: Backlog;
  readonly #parts: RowParts & { clock: Clock };
  readonly #turns = new KeyedMutex();

  constructor(parts: RowParts & { clock: Clock }) {
    this.#parts = parts;
    this.backlog = new Backlog(parts.store);
  }

  /** Durable once it resolves, and safe to repeat. Each sighting is admitted, a repeat, or refused. */
  async admit(source: DiscoverySource, sightings: readonly HostSighting[]): Promise<Admission> {
    const candidates = new Candidates(this.#parts.clock.now());
    for (const [index, sighting] of sightings.entries()) {
      candidates.add(sighting, index);
      if (index % SLICE === SLICE - 1) await breathe();
    }
    // One batch at a time, so that two sources do not both find a name new.
    return this.#turns.run('admit', async () => {
      const refused = candidates.invalid;
      const { held, fresh } = await this.#sort(source, candidates, ({ indexes }, objection) => {
        for (const index of indexes) refused.push({ index, ...objection });
      });
      const admitted = fresh.map(({ domain }) => domain.name);
      const kept = [...fresh, ...held];
      await inSlices(kept, (slice) => [
        writeFacts(this.#parts, slice),
        writeSearchRows(this.#parts, source, slice),
        writeCertificateRows(this.#parts, source, slice),
      ]);
      await this.backlog.append(admitted);
      await inSlices(kept, (slice) => [writeRecords(this.#parts, source, slice)]);
      refused.sort((a, b) => a.index - b.index);
      return { admitted, repeats: sightings.length - admitted.length - refused.length, refused };
    });
  }

  /** Back-pressure: resolves once there is room for more names, and rejects if `signal` aborts first. */
  async whenRoom(signal: AbortSignal): Promise<void> {
    while ((await this.whyFull()) !== null) await sleep(SECOND_MS, undefined, { signal });
  }

  async status(
    viewer: Viewer,
  ): Promise<{ backlog: number; admittedToday: number; fullReason: string | null }> {
    requireAdmin(viewer);
    const today = await getRow(this.#parts.store, discoveryCounters, this.#today());
    return {
      backlog: await this.backlog.size(),
      admittedToday: today?.value ?? 0,
      fullReason: await this.whyFull(),
    };
  }

  /** Null when there is room. */
  async whyFull(): Promise<string | null> {
    const { isScanning, maxBacklog } = this.#parts.settings.discovery;
    if (isScanning && (await this.backlog.size()) >= maxBacklog)
      return `${maxBacklog} names wait for their first scan (BLUEFROG_DISCOVERY_MAX_BACKLOG).`;
    return this.whyDiskIsFull();
  }

  async whyDiskIsFull(): Promise<string | null> {
    const { store, dataDir, discovery } = this.#parts.settings;
    if (store !== 'sqlite') return null;
    const { bavail, bsize } = await statfs(dataDir);
    if (bavail * bsize >= discovery.minFreeMegabytes * 2 ** 20) return null;
    return `The disk has under ${discovery.minFreeMegabytes} MB free (BLUEFROG_DISCOVERY_MIN_FREE_MB).`;
  }

  /** The rules judge only new names: what we already hold, tracked domains included, is always brought up to date. */
  async #sort(
    source: DiscoverySource,
    candidates: Candidates,
    refuse: (entry: Entry, objection: Objection) => void,
  ): Promise<{ held: Entry[]; fresh: Entry[] }> {
    const { store, settings } = this.#parts;
    const all = [...candidates.byName.values()];
    const erased = await erasedIn(store);
    const held: Entry[] = [];
    const fresh: Entry[] = [];
    for (let start = 0; start < all.length; start += SLICE) {
      const slice = all.slice(start, start + SLICE);
      const keys = slice.map(({ domain }) => ({ domain: domain.name }));
      const records = await store.getMany(domains, keys, RECORD_COLUMNS);
      for (const [index, candidate] of slice.entries()) {
        const entry = Object.assign(candidate, { record: records[index] ?? null });
        const erasure = erased.refusalOf(entry.domain.name);
        entry.subdomains = entry.subdomains.filter((host) => !erased.hasDomain(host));
        if (erasure) refuse(entry, { reason: 'erased', message: erasure.message });
        else if (isHeld(entry)) held.push(entry);
        else if (entry.domain.parent === null) {
          const objection = objectionTo(entry.domain, settings.discovery);
          if (objection) refuse(entry, objection);
          else fresh.push(entry);
        }
      }
      await breathe();
    }
    const granted = UNCAPPED.includes(source) ? fresh.length : await this.#takeFromToday(fresh.length);
    const message = `Today's ${settings.discovery.dailyCap} new names are used up (BLUEFROG_DISCOVERY_DAILY_CAP).`;
    for (const entry of fresh.splice(granted)) refuse(entry, { reason: 'daily-cap', message });
    return { held, fresh };
  }

  #today(): { name: string } {
    return { name: `admitted-${new Date(this.#parts.clock.now()).toISOString().slice(0, 10)}` };
  }

  async #takeFromToday(wanted: number): Promise<number> {
    const { store, settings } = this.#parts;
    const { dailyCap } = settings.discovery;
    if (wanted === 0) return 0;
    let granted = 0;
    const take = (row: { value: number | null } | null): { value: number } | null => {
      const used = row?.value ?? 0;
      granted = Math.max(0, Math.min(wanted, (dailyCap || Infinity) - used));
      return granted > 0 ? { value: used + granted } : null;
    };
    await updateRow(store, discoveryCounters, this.#today(), take, (2 * DAY_MS) / SECOND_MS);
    return granted;
  }
}

/** Starts the writes a slice at a time, and waits for all of them, even after one has failed. */
async function inSlices(entries: Entry[], write: (slice: Entry[]) => Promise<void>[]): Promise<void> {
  const started: Promise<PromiseSettledResult<void>[]>[] = [];
  for (let start = 0; start < entries.length; start += SLICE) {
    started.push(Promise.allSettled(write(entries.slice(start, start + SLICE))));
    await breathe();
  }
  for (const result of (await Promise.all(started)).flat())
    if (result.status === 'rejected') throw result.reason;
}
