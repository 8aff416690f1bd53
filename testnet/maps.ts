import { createServer, type IncomingMessage } from 'node:http';
import { text } from 'node:stream/consumers';
import { file, type Handler, htmlDocument, send } from './handlers.ts';
import { listen, type Listener, LOOPBACK } from './loopback.ts';
import { type MappedBusiness, SAMPLE_BUSINESSES, TOWN } from './samples/businesses.ts';

export const PLACES_KEY = 'AIza-key-of-the-testnet';

const json = (value: unknown): Handler => file('application/json', JSON.stringify(value));
const googleError = (code: number, status: string, message: string): Handler =>
  send(code, JSON.stringify({ error: { code, message, status } }), { 'content-type': 'application/json' });

export const MAP_FAULTS = {
  suspended: googleError(403, 'PERMISSION_DENIED', `Consumer 'api_key:${PLACES_KEY}' has been suspended.`),
  staleToken: googleError(400, 'INVALID_ARGUMENT', 'Invalid page_token.'),
  throttled: send(429, htmlDocument('Too Many Requests'), { 'retry-after': '600' }),
  busy: send(504, htmlDocument('OSM3S Response', 'The server is probably too busy.')),
  page: send(200, htmlDocument('Down for maintenance')),
  timedOut: json({
    elements: [],
    remark: 'runtime error: Query timed out in "query" at line 1 after 61 seconds.',
  }),
} satisfies Record<string, Handler>;

type Point = Pick<MappedBusiness, 'latitude' | 'longitude'>;

interface TextSearch {
  textQuery?: string;
  pageSize?: number;
  pageToken?: string;
  locationRestriction?: { rectangle: { low: Point; high: Point } };
}

function placeOf({ name, kind, street, website, isClosed, latitude, longitude }: MappedBusiness): object {
  return {
    displayName: { text: name, languageCode: 'en' },
    formattedAddress: street && `${street}, ${TOWN.name}`,
    location: { latitude, longitude },
    websiteUri: website,
    internationalPhoneNumber: '+44 1632 960001',
    rating: 4.4,
    userRatingCount: 87,
    types: [kind, 'point_of_interest', 'establishment'],
    businessStatus: isClosed ? 'CLOSED_PERMANENTLY' : 'OPERATIONAL',
    regularOpeningHours: { weekdayDescriptions: ['Monday: 9:00\u202fAM – 5:00\u202fPM', 'Tuesday: Closed'] },
  };
}

function tagsOf({
  name,
  kind,
  street,
  website,
  isClosed,
}: MappedBusiness): Record<string, string | undefined> {
  const [, number, road] = /^(\d+) (.+)/.exec(street ?? '') ?? [];
  const address = { 'addr:housenumber': number, 'addr:street': road, 'addr:city': TOWN.name };
  return {
    name,
    [isClosed ? 'disused:amenity' : 'amenity']: kind,
    ...address,
    'contact:website': website,
    opening_hours: 'Mo 09:00-17:00',
  };
}

/** Places' Text Search, Nominatim, and as much of Overpass QL as tag filters in a box, over one town. */
export class MapServer {
  businesses = [...SAMPLE_BUSINESSES];
  /** Each answers one request, in turn. Null lets one through. */
  readonly faults: (Handler | null)[] = [];
  readonly requests: { path: string; body: string; at: number }[] = [];
  #listener: Listener | undefined;

  get environment(): Record<string, string> {
    const origin = `http://${LOOPBACK}:${this.#listener?.port}`;
    return {
      BLUEFROG_PLACES_API_KEY: PLACES_KEY,
      BLUEFROG_PLACES_URL: `${origin}/v1/places:searchText`,
      BLUEFROG_PLACES_REQUESTS_PER_MINUTE: '60000',
      BLUEFROG_OVERPASS_URL: `${origin}/api/interpreter`,
      BLUEFROG_NOMINATIM_URL: `${origin}/search`,
      BLUEFROG_OSM_REQUESTS_PER_MINUTE: '60000',
    };
  }

  static async start(): Promise<MapServer> {
    const maps = new MapServer();
    const server = createServer((request, response) => {
      text(request)
        .then((body) => maps.#answer(request, body)(request, response))
        .catch(() => send(400, htmlDocument('Bad Request'))(request, response));
    });
    maps.#listener = await listen(server);
    return maps;
  }

  async close(): Promise<void> {
    await this.#listener?.close();
  }

  #answer(request: IncomingMessage, body: string): Handler {
    const { pathname: path, searchParams } = new URL(request.url ?? '', 'http://maps.test');
    this.requests.push({ path, body, at: Date.now() });
    const fault = this.faults.shift();
    if (fault) return fault;
    if (path === '/v1/places:searchText') return this.#searchText(request, JSON.parse(body) as TextSearch);
    if (path === '/api/interpreter') return this.#interpret(new URLSearchParams(body).get('data') ?? '');
    if (path !== '/search') return send(404, htmlDocument('Not Found'));
    const boundingbox = [TOWN.south, TOWN.north, TOWN.west, TOWN.east].map(String);
    return json(
      isTown(searchParams.get('q') ?? '') ? [{ display_name: `${TOWN.name}, Testshire`, boundingbox }] : [],
    );
  }

  #within([south = -90, west = -180, north = 90, east = 180]: number[]): MappedBusiness[] {
    return this.businesses.filter(
      ({ latitude, longitude }) =>
        latitude >= south && latitude <= north && longitude >= west && longitude <= east,
    );
  }

  #searchText({ headers }: IncomingMessage, { pageToken, ...search }: TextSearch): Handler {
    const invalid = (message: string): Handler => googleError(400, 'INVALID_ARGUMENT', message);
    const mask = String(headers['x-goog-fieldmask'] ?? '').split(',');
    if (headers['x-goog-api-key'] !== PLACES_KEY) return invalid('API key not valid.');
    if (mask[0] === '' || !search.textQuery) return invalid('A field mask and a text query are required.');
    const signature = Buffer.from(JSON.stringify(search)).toString('base64url');
    const [offset = '0', signed = signature] = pageToken?.split('.') ?? [];
    if (signed !== signature) return invalid('Paging requests must match the initial request.');

    const { low, high } = search.locationRestriction?.rectangle ?? {};
    const words = search.textQuery.toLowerCase().split(' ');
    const viewport = {
      low: { latitude: TOWN.south, longitude: TOWN.west },
      high: { latitude: TOWN.north, longitude: TOWN.east },
    };
    const found = isTown(search.textQuery)
      ? [{ viewport }]
      : this.#within(low && high ? [low.latitude, low.longitude, high.latitude, high.longitude] : [])
          .filter(({ name, kind }) => words.every((word) => `${name} ${kind}`.toLowerCase().includes(word)))
          .slice(0, 60)
          .map(placeOf);
    const end = Number(offset) + Math.min(20, search.pageSize ?? 20);
    const places = found
      .slice(Number(offset), end)
      .map((place) =>
        Object.fromEntries(Object.entries(place).filter(([field]) => mask.includes(`places.${field}`))),
      );
    const hasMore = end < found.length && mask.includes('nextPageToken');
    return json(
      places.length === 0 ? {} : { places, nextPageToken: hasMore ? `${end}.${signature}` : undefined },
    );
  }

  #interpret(query: string): Handler {
    const form =
      /^\[out:json\]\[timeout:\d+\];nwr((?:\[~?"[^"\\]+"(?:~"[^"\\]+"(?:,i)?)?\])+)\(([-\d.,]+)\);out center tags (\d+);$/;
    const [, filters, box = '', limit] = form.exec(query) ?? [];
    if (!filters) return send(400, htmlDocument('OSM3S Response', 'Error: line 1: parse error'));
    const tests = [...filters.matchAll(/\[(~?)"([^"]+)"(?:~"([^"]+)"(?:,(i))?)?\]/g)].map(
      ([, isPattern, key = '', value = '', flags]) =>
        [new RegExp(isPattern ? key : `^${key}$`), new RegExp(value, flags)] as const,
    );
    const elements = this.#within(box.split(',').map(Number)).flatMap((business, id) => {
      const [tags, point] = [tagsOf(business), { lat: business.latitude, lon: business.longitude }];
      const isMatch = tests.every(([key, value]) =>
        Object.entries(tags).some(([k, v]) => v && key.test(k) && value.test(v)),
      );
      return isMatch
        ? [{ id, tags, ...(id % 2 ? { type: 'way', center: point } : { type: 'node', ...point }) }]
        : [];
    });
    return json({ version: 0.6, elements: elements.slice(0, Number(limit)) });
  }
}

function isTown(name: string): boolean {
  return name.toLowerCase().startsWith(TOWN.name.toLowerCase());
}
