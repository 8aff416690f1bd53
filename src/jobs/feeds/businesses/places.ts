import { textOf } from '../../../analysis/businesses/listing.ts';
import { areaOf, at, readPlace } from '../../../analysis/businesses/replies.ts';
import type { JobRun } from '../../background/job.ts';
import { ask, type Directory, parseJson, requireOk, unreadable } from './directory.ts';

const SERVICE = 'Google Places';
const PAGE_SIZE = 20;
const RESULT_CAP = 60;
const FIELDS =
  'displayName formattedAddress location websiteUri internationalPhoneNumber rating userRatingCount types businessStatus regularOpeningHours';
// Without nextPageToken in the mask, paging silently ends.
const MASK = [...FIELDS.split(' ').map((field) => `places.${field}`), 'nextPageToken'].join(',');

export function googlePlaces(run: JobRun): Directory {
  const { placesUrl, placesKey, placesPerMinute } = run.settings.businesses;
  const key = placesKey ?? '';

  async function searchText(
    mask: string,
    body: object,
  ): Promise<{ places: unknown[]; nextToken: string | null }> {
    const headers = { 'content-type': 'application/json', 'x-goog-api-key': key, 'x-goog-fieldmask': mask };
    const reply = await ask(run, placesUrl, { headers, body: JSON.stringify(body) });
    const json = parseJson(reply);
    // Google's errors can quote the key. It goes before the text is cut, which could leave a part of it.
    const detail = textOf(at(json, 'error', 'message'), Infinity)?.replaceAll(key, '[key]');
    requireOk(SERVICE, reply, detail?.slice(0, 300));
    const places = at(json, 'places') ?? [];
    if (json?.constructor !== Object || at(json, 'error') || !Array.isArray(places))
      throw unreadable(SERVICE);
    return { places, nextToken: textOf(at(json, 'nextPageToken'), Infinity) };
  }

  return {
    perMinute: placesPerMinute,
    async locate(place) {
      const { places } = await searchText('places.viewport', { textQuery: place, pageSize: 1 });
      const corner = (name: string): unknown[] =>
        ['latitude', 'longitude'].map((axis) => at(places, 0, 'viewport', name, axis));
      const area = areaOf(...corner('low'), ...corner('high'));
      return area && { area, name: null };
    },
    async search(words, { south, west, north, east }, token, resultsBefore) {
      const rectangle = {
        low: { latitude: south, longitude: west },
        high: { latitude: north, longitude: east },
      };
      const { places, nextToken } = await searchText(MASK, {
        textQuery: words,
        pageSize: PAGE_SIZE,
        locationRestriction: { rectangle },
        pageToken: token ?? undefined,
      });
      return {
        listings: places.flatMap((place) => readPlace(place) ?? []),
        results: places.length,
        nextToken,
        isCapped: resultsBefore + places.length >= RESULT_CAP,
      };
    },
  };
}
