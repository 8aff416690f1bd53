import { randomUUID } from 'node:crypto';
import { getRow, rowsOf } from '../../datasources/store/rows.ts';
import type { Store } from '../../datasources/store/store.ts';
import { businessSearches, businessSearchRuns } from '../../datasources/tables/businesses.ts';
import type { Row, Values } from '../../datasources/tables/table.ts';
import type { Viewer } from '../../model/account.ts';
import {
  type BusinessSearch,
  DEFAULT_MAX_REQUESTS,
  isArea,
  type SearchRequest,
  termsOf,
} from '../../model/business-search.ts';
import { type Clock, HOUR_MS, type Versions } from '../../model/clock.ts';
import { quote, Refusal } from '../../model/errors.ts';
import type { Settings } from '../../model/settings.ts';
import { requireAdmin, requireWriter } from '../access.ts';
import { cleanLabel, isUuid } from '../input.ts';

export type SearchRun = Values<typeof businessSearchRuns>;

export const SEARCH_LIST = { list: 'all' };
const MAX_SEARCHES = 1000;
const LIMITS = { everyHours: 8760, maxRequests: 10_000 };

interface Parts {
  settings: Settings;
  store: Store;
  clock: Clock;
  versions: Versions;
}

function toSearch(row: Row<typeof businessSearches>, run: SearchRun | null): BusinessSearch {
  const [words, place, createdAt] = [row.words ?? '', row.place ?? '', row.created_at ?? new Date(0)];
  const finishedAt = run?.finished_at ?? null;
  const again =
    finishedAt && row.every_hours ? new Date(finishedAt.getTime() + row.every_hours * HOUR_MS) : null;
  return {
    ...{ id: row.id, words, place, query: `${words} in ${place}`, area: row.area, createdAt, finishedAt },
    service: row.service ?? 'OPENSTREETMAP',
    everyHours: row.every_hours,
    maxRequests: row.max_requests ?? DEFAULT_MAX_REQUESTS,
    state: run?.state ?? 'QUEUED',
    foundPlace: run?.found_place ?? null,
    requests: run?.requests ?? 0,
    results: run?.results ?? 0,
    added: run?.added ?? 0,
    tilesLeft: run?.tiles.length ?? 0,
    startedAt: run?.started_at ?? null,
    nextRunAt: finishedAt ? again : (run?.retry_at ?? run?.started_at ?? createdAt),
    lastError: run?.last_error ?? null,
    lastErrorAt: run?.last_error_at ?? null,
  };
}

/** The setting that a search needs and this process lacks. */
export function missingSetting({ businesses }: Settings, { service, area }: SearchRequest): string | null {
  if (service === 'GOOGLE_PLACES') return businesses.placesKey ? null : 'Set BLUEFROG_PLACES_API_KEY.';
  if (!businesses.overpassUrl) return 'Set BLUEFROG_OVERPASS_URL.';
  return area || businesses.nominatimUrl
    ? null
    : 'Give an area, or set BLUEFROG_NOMINATIM_URL to look places up.';
}

/** The searches that admins have asked for. The `businesses` feed runs them. */
export class BusinessSearches {
  readonly #parts: Parts;

  constructor(parts: Parts) {
    this.#parts = parts;
  }

  /** Oldest first. */
  async list(viewer: Viewer): Promise<BusinessSearch[]> {
    requireAdmin(viewer);
    const { store } = this.#parts;
    const rows = await Array.fromAsync(rowsOf(store, businessSearches, SEARCH_LIST));
    const runs = await store.getMany(
      businessSearchRuns,
      rows.map(({ id }) => ({ id })),
    );
    return rows
      .map((row, index) => toSearch(row, runs[index] ?? null))
      .sort((a, b) => a.createdAt.getTime() - b.createdAt.getTime());
  }

  async create(viewer: Viewer, request: SearchRequest): Promise<BusinessSearch> {
    requireWriter(viewer);
    requireAdmin(viewer);
    const { store, settings, clock, versions } = this.#parts;
    const invalid = (field: string, rule: string): Refusal =>
      new Refusal('INVALID', `${field} must ${rule}.`, ['input', field]);
    const words = cleanLabel(request.words, ['input', 'words']);
    const place = cleanLabel(request.place, ['input', 'place']);
    if (termsOf(words).length === 0) throw invalid('words', 'hold a letter or a digit');
    if (request.area && !isArea(request.area))
      throw invalid('area', 'have south below north, within ±90, and west apart from east, within ±180');
    for (const field of ['everyHours', 'maxRequests'] as const) {
      const value = request[field] ?? 1;
      if (value < 1 || value > LIMITS[field])
        throw invalid(field, `be from 1 to ${LIMITS[field]}, not ${value}`);
    }
    const missing = missingSetting(settings, request);
    if (missing) throw new Refusal('NOT_CONFIGURED', missing, ['input', 'service']);
    if ((await store.countPartition(businessSearches, SEARCH_LIST)) >= MAX_SEARCHES)
      throw new Refusal(
        'LIMIT_EXCEEDED',
        `There can be ${MAX_SEARCHES} searches. Delete finished ones: their listings stay.`,
      );

    const key = { ...SEARCH_LIST, id: randomUUID() };
    const values = {
      ...{ service: request.service, words, place, area: request.area ? { ...request.area } : null },
      every_hours: request.everyHours ?? null,
      max_requests: request.maxRequests ?? DEFAULT_MAX_REQUESTS,
      created_at: new Date(clock.now()),
    };
    await store.patch(businessSearches, key, values, { version: versions.next() });
    return toSearch({ ...key, ...values }, null);
  }

  /** It stops before its next request. Its listings stay. */
  async delete(viewer: Viewer, id: string): Promise<void> {
    requireWriter(viewer);
    requireAdmin(viewer);
    const { store, versions } = this.#parts;
    if (!isUuid(id) || !(await getRow(store, businessSearches, { ...SEARCH_LIST, id }, [])))
      throw new Refusal('NOT_FOUND', `There is no search ${quote(id)}.`, ['id']);
    await store.delete(businessSearches, { ...SEARCH_LIST, id }, versions.next());
    await store.delete(businessSearchRuns, { id }, versions.next());
  }
}
