import { textOf } from '../../../analysis/businesses/listing.ts';
import {
  areaOf,
  at,
  OVERPASS_CAP,
  overpassQuery,
  readElement,
} from '../../../analysis/businesses/replies.ts';
import { ScanFailure } from '../../../model/outcome.ts';
import type { JobRun } from '../../background/job.ts';
import { ask, type Directory, parseJson, requireOk, unreadable } from './directory.ts';

export function openStreetMap(run: JobRun): Directory {
  const { overpassUrl, nominatimUrl, osmPerMinute } = run.settings.businesses;
  return {
    perMinute: osmPerMinute,
    async locate(place) {
      const url = new URL(nominatimUrl ?? '');
      for (const [name, value] of Object.entries({ q: place, format: 'jsonv2', limit: '1' }))
        url.searchParams.set(name, value);
      const reply = await ask(run, url);
      requireOk('Nominatim', reply);
      const json = parseJson(reply);
      if (!Array.isArray(json)) throw unreadable('Nominatim');
      // Its order is south, north, west, east.
      const area = areaOf(...[0, 2, 1, 3].map((side) => at(json, 0, 'boundingbox', side)));
      return area && { area, name: textOf(at(json, 0, 'display_name')) ?? place };
    },
    async search(words, tile) {
      const reply = await ask(run, new URL(overpassUrl ?? ''), {
        headers: { 'content-type': 'application/x-www-form-urlencoded' },
        body: new URLSearchParams({ data: overpassQuery(words, tile) }).toString(),
      });
      requireOk('Overpass', reply);
      const json = parseJson(reply);
      const elements = at(json, 'elements');
      if (!Array.isArray(elements)) throw unreadable('Overpass');
      // A query that failed still has status 200, with some or none of its results.
      const remark = textOf(at(json, 'remark')) ?? '';
      const isTooLarge = /timed out|out of memory/i.test(remark);
      if (!isTooLarge && /error/i.test(remark))
        throw new ScanFailure('service-error', `Overpass says: ${remark}`);
      return {
        listings: elements.flatMap((element) => readElement(element) ?? []),
        results: elements.length,
        nextToken: null,
        isCapped: isTooLarge || elements.length >= OVERPASS_CAP,
      };
    },
  };
}
