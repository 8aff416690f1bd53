import fc from 'fast-check';
import { expect, test } from 'vitest';
import { COLUMNS, readFileRow } from '../../../src/analysis/businesses/file-row.ts';
import { idOf, toListing } from '../../../src/analysis/businesses/listing.ts';
import { overpassQuery, readElement, readPlace } from '../../../src/analysis/businesses/replies.ts';
import { firstTiles, quarters } from '../../../src/analysis/businesses/tiles.ts';
import { Refusal } from '../../../src/model/errors.ts';

const id = (raw: object) => idOf(toListing(raw)!);

test('case, accents and punctuation do not make a second business, and another branch does', () => {
  const cafe = id({ name: "Joe's Café", address: '1 High St., Leeds' });
  expect(id({ name: 'JOE’S  CAFE', address: '1 high st leeds' })).toBe(cafe);
  expect(id({ name: "Joe's Café", address: '11 High St., Leeds' })).not.toBe(cafe);
  expect(id({ name: 'Chain', latitude: 50, longitude: 1 })).not.toBe(
    id({ name: 'Chain', latitude: 50.1, longitude: 1 }),
  );
  expect(id({ name: '寿司', address: '東京' })).not.toBe(id({ name: '蕎麦', address: '東京' }));
});

test.for([
  ['1 High St', '1 High Street', true],
  ['5 N. Saint Paul Ave, Ste 2', '5 North St Paul Avenue, Suite 2', true],
  ['Berliner Str. 4', 'Berlinerstraße 4', true],
  ['1 High St', '1 High Rd', false],
  ['5 N Main St', '5 South Main Street', false],
])('%s and %s are one address: %s', ([one, other, isSame]) => {
  expect(id({ name: 'Cafe', address: one }) === id({ name: 'Cafe', address: other })).toBe(isSame);
});

test.for([
  [
    { reviewsAverage: '4,5', latitude: '53,800', longitude: '−1.549' },
    { reviewsAverage: 4.5, latitude: 53.8, longitude: -1.549 },
  ],
  [
    { reviewsAverage: '0.000000', latitude: '0', longitude: '0', ratingCount: '0' },
    { reviewsAverage: null, latitude: null, ratingCount: 0 },
  ],
  [{ ratingCount: '1.234' }, { ratingCount: 1234 }],
  [{ ratingCount: '(1,234)' }, { ratingCount: 1234 }],
  [{ reviewsAverage: '４．５' }, { reviewsAverage: 4.5 }],
  [{ ratingCount: '12.0' }, { ratingCount: 12 }],
  [
    { website: 'None', address: 'N/A', reviewsAverage: 'nan' },
    { website: null, address: null, reviewsAverage: null },
  ],
  [
    { name: 'Nul\0l', phone: "'+44 113" },
    { name: 'Null', phone: '+44 113' },
  ],
  [
    { openingHours: '{"Monday":["9–12","2–5"],"Sunday":["Closed"]}' },
    { openingHours: 'Monday: 9–12, 2–5; Sunday: Closed' },
  ],
  [{ categories: "['Bar', 'Pub']" }, { categories: ['Bar', 'Pub'] }],
  [{ categories: 'Bar; Pub' }, { categories: ['Bar', 'Pub'] }],
  [
    { categories: ['Bar'], latitude: 1, longitude: 2 },
    { categories: ['Bar'], latitude: 1, longitude: 2 },
  ],
])('the cells %j are read', ([cells, expected]) => {
  expect(readFileRow({ name: 'A', ...cells }, null)).toMatchObject(expected);
});

test.for([
  [{ name: undefined }, 'It has no name.'],
  [{ name: 'End of report' }, 'It holds only "End of report".'],
  [{ latitude: '53.800.123' }, 'latitude must be a number from -90 to 90, not "53.800.123".'],
  [{ reviewsAverage: '45' }, 'reviews average must be a number from 0 to 5, not "45".'],
  [{ ratingCount: '1.5' }, 'rating count must be a whole number, not "1.5".'],
  [{ website: 'ask Joe' }, 'website must be a web address, not "ask Joe".'],
] as const)('the cells %j are refused', ([cells, message]) => {
  expect(() => readFileRow({ name: 'A', ...cells }, null)).toThrow(message);
});

test('any row gives a listing with a clean name, or a refusal', () => {
  const value = fc.oneof(fc.jsonValue(), fc.string({ unit: 'binary' }));
  const cells = fc.dictionary(fc.constantFrom(...Object.keys(COLUMNS)), value, { maxKeys: 3 });
  const property = fc.property(cells, (fields) => {
    let listing;
    try {
      listing = readFileRow({ name: 'A', ...fields }, null);
    } catch (error) {
      return error instanceof Refusal;
    }
    return /^\P{Cc}+$/u.test(listing.name);
  });
  fc.assert(property, { seed: 6, numRuns: 500 });
});

test("a service's values of the wrong type cost only themselves", () => {
  const property = fc.property(fc.jsonValue(), (odd) => {
    const place = {
      displayName: { text: 'A' },
      location: odd,
      types: odd,
      rating: odd,
      websiteUri: odd,
      regularOpeningHours: odd,
    };
    expect(readPlace(place)?.name).toBe('A');
    expect(readElement({ center: odd, tags: { name: 'A', website: odd, shop: odd } })?.name).toBe('A');
    expect([readPlace(odd), readElement(odd)]).toEqual([null, null]);
  });
  fc.assert(property, { seed: 6 });
});

test('an element with only a town has no address, and the first of its websites counts', () => {
  const tags = {
    name: 'A',
    'addr:city': 'Leeds',
    website: 'a.example;b.example',
    shop: 'yes',
    cuisine: 'thai;lao',
  };
  expect(readElement({ tags })).toMatchObject({
    address: null,
    website: 'http://a.example/',
    categories: ['thai', 'lao'],
  });
});

test('no words change the structure of an Overpass query', () => {
  const area = { south: 1, west: 1e-7, north: 2, east: 3 };
  const structure = (words: string) =>
    overpassQuery(words, area).replace(/\[~"\^\(name[a-z|]+\)\$"~"[\p{L}\p{N}\p{M}]+",i\]/gu, '');
  const words = fc.string({ unit: fc.constantFrom(...'"\\];.*(){}|^$\n aß寿') });
  fc.assert(
    fc.property(words, (text) => structure(text) === structure('')),
    { seed: 6 },
  );
  expect(overpassQuery('thai', area)).toContain('~"thai",i](1.0000000,0.0000001,2.0000000,3.0000000)');
});

test('an area across the 180th meridian is two tiles, and a tiny tile is not split', () => {
  const tiles = firstTiles({ south: -19, west: 177, north: -16, east: -178 });
  expect(tiles.map(({ west, east }) => [west, east])).toEqual([
    [177, 180],
    [-180, -178],
  ]);
  expect(quarters({ south: 0, west: 0, north: 0.0005, east: 0.0005 })).toEqual([]);
});
