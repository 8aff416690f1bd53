// Generators of stored facts and of filters over them. Few values for each field, so that filters often match.
import fc from 'fast-check';
import { FIELD_NAMES, NUMBER_FIELDS } from '../../src/model/search-fields.ts';

export const AWKWARD = '100% "quoted" \\ \' OR 1=1 *_? Ünï';
const TLDS = ['de', 'com', 'co.uk', 'xn--p1ai'];
const STEMS = ['a', 'ab', 'a-b', 'b2', 'bakery-berlin', 'bakery-bern', 'xn--bcher-kva.shop', 'z'];
const SOURCES = ['user', 'certstream', 'import'];
const STATUSES = ['UP', 'UP', 'DOWN', 'BLOCKED'];
const CATEGORIES_OF = { WordPress: ['CMS', 'Blogs'], Word: [], 'Vue.js': ['UI'], [AWKWARD]: ['CMS'] };
const TECHNOLOGIES = Object.keys(CATEGORIES_OF);
const VERSIONS = ['5.9', '6', '6.0.0', '6.8.1', '6.10', '60'];
const TYPES = ['BUSINESS', 'PERSONAL', 'PARKED'];
const CATEGORIES = ['retail', 'legal'];
const COUNTRIES = ['DE', 'US', 'AT'];
const NETWORKS = [13335, 133, 4_200_000_000];
const LANGUAGES = ['de', 'en', 'fil'];
const PROBLEMS = ['EXPIRED', 'WRONG_HOST'];
const REGISTRARS = ['GoDaddy.com, LLC', 'GoDaddy', AWKWARD];
const RATINGS = ['A+', 'A', 'F'];
const VENDORS = ['ga4', 'gtm'];
const STATES = ['FIRING', 'CONSENT_GATED', 'DECLARED'];
const LOOKED = new Date(5);

const oneOf = (values) => fc.constantFrom(...values);
const maybe = (arbitrary) => fc.option(arbitrary, { freq: 4 });
const score = oneOf([0, 1, 49, 50, 100]);
const time = oneOf([-1000, 0, 1.7e12, 1.7e12 + 1, 4e12].map((ms) => new Date(ms)));

export const columnOf = (field: string) => field.replace(/[A-Z]/g, '_$&').toLowerCase();

/** One scanner's facts, or none if it has never looked. */
function look(foundAt, facts) {
  return fc.option(fc.record({ [foundAt]: fc.constant(LOOKED), ...facts }), { freq: 4 });
}

const technology = fc
  .record({ name: oneOf(TECHNOLOGIES), version: maybe(oneOf(VERSIONS)) })
  .map((found) => ({ ...found, categories: CATEGORIES_OF[found.name], confidence: 100, evidence: [] }));
const tag = fc.record({ vendor: oneOf(VENDORS), state: oneOf(STATES) });
const scores = NUMBER_FIELDS.filter((name) => name.endsWith('Score')).map((name) => [
  columnOf(name),
  maybe(score),
]);

const facts = fc
  .tuple(
    look('updated', {
      updated: time,
      site_status: oneOf(STATUSES),
      is_parked: maybe(fc.boolean()),
      final_url: maybe(fc.constant('https://a.test/')),
      redirects_to: oneOf([null, null, 'b.test']),
    }),
    look('tech_found_at', {
      tech_served: fc.uniqueArray(technology, { selector: ({ name }) => name, maxLength: 3 }),
      tech_served_partial: oneOf([false, false, true]),
    }),
    look('classify_found_at', {
      site_type: oneOf([...TYPES, 'UNKNOWN']),
      site_category: oneOf([...CATEGORIES, 'unknown']),
    }),
    look('geo_found_at', {
      hosting_ip_address: maybe(fc.constant('192.0.2.1')),
      country_code: maybe(oneOf(COUNTRIES)),
      as_number: maybe(oneOf(NETWORKS)),
    }),
    look('last_enriched', {
      languages: fc.subarray(LANGUAGES),
      market_country: maybe(oneOf(COUNTRIES)),
      emails: fc.subarray(['a@a.test']),
      phone_numbers: fc.subarray(['+12025550143']),
      contact_page_problem: oneOf([null, null, 'TIMEOUT']),
      has_cart_or_product: fc.boolean(),
    }),
    look('dns_found_at', { dns_name_exists: fc.constant(true), accepts_mail: fc.boolean() }),
    look('tls_found_at', {
      ssl_fingerprint: maybe(fc.constant('00')),
      ssl_problems: fc.subarray(PROBLEMS),
      ssl_expires_at: time,
    }),
    look('whois_found_at', {
      is_registered: fc.boolean(),
      registrar: maybe(oneOf(REGISTRARS)),
      registered: maybe(time),
      registration_expires_at: maybe(time),
    }),
    look('carbon_found_at', { carbon_rating: oneOf(RATINGS) }),
    look('tags_found_at', {
      tag_verdicts: fc.record({
        tags: fc.array(tag, { maxLength: 2 }),
        doubt: oneOf([null, null, 'Blocked']),
      }),
    }),
    look('lighthouse_fetch_time', Object.fromEntries(scores)),
  )
  .map((looks) => Object.assign({}, ...looks));

const site = fc.record({
  facts,
  source: oneOf(SOURCES),
  created_at: time,
  /** The member's group for it; false if they do not track it. */
  group: oneOf([false, false, false, null, 'Clients']),
});

/** Every corpus names its sites alike, so that a later one overwrites an earlier one. */
export function corpusOf(seed: number, size: number) {
  const kinds = fc.sample(site, { seed, numRuns: Math.min(size, 397) });
  return Array.from({ length: size }, (_, index) => {
    const [stem, tld] = [STEMS[index % STEMS.length], TLDS[Math.floor(index / 3) % TLDS.length]];
    return {
      ...kinds[index % kinds.length],
      name: `${stem}${index}.${tld}`,
      tld,
      isSubdomain: stem.includes('.'),
    };
  });
}

const some = (values) => fc.subarray([...new Set(values)]);
const shouted = (values) => some(values.map((value) => value.toUpperCase()));
const range = (bound) => fc.record({ gte: maybe(bound), lte: maybe(bound) });
const version = fc.option(oneOf([...VERSIONS, '6.8', '7']), { freq: 2 });
const FLAGS = [
  ...['trackedByMe', 'isParked', 'redirectsElsewhere', 'isLive', 'hasEmail', 'hasPhone'],
  ...['hasCartOrProduct', 'acceptsMail', 'isRegistered'],
];

export const FILTER_TESTS = {
  namePrefix: oneOf(['a', 'a-', 'ab1', 'bakery-berl', 'bakery-berlin1', 'xn--', 'z', 'a%', 'a_', "'", '']),
  tld: some([...TLDS, 'uk', '']),
  source: some(SOURCES),
  status: some(STATUSES),
  technology: shouted(TECHNOLOGIES),
  technologyCategory: some(['cms', 'Blogs', 'UI']),
  technologyVersion: fc.record({ name: oneOf(TECHNOLOGIES), is: version, atLeast: version, below: version }),
  siteType: some(TYPES),
  siteCategory: some(CATEGORIES),
  hostingCountry: some(COUNTRIES),
  marketCountry: some(COUNTRIES),
  asNumber: some(NETWORKS),
  language: shouted(LANGUAGES),
  certificateProblem: some(PROBLEMS),
  registrar: shouted(REGISTRARS),
  carbonRating: some(RATINGS),
  tag: fc.record({ vendor: oneOf(VENDORS), state: fc.option(some(STATES), { freq: 2 }) }),
  unknown: fc.array(oneOf(FIELD_NAMES), { maxLength: 2 }),
  ...Object.fromEntries(FLAGS.map((name) => [name, fc.boolean()])),
  ...Object.fromEntries(NUMBER_FIELDS.map((name) => [name, range(name.endsWith('At') ? time : score)])),
};

const withOneOf = (fields) =>
  fc.oneof(...Object.entries(fields).map(([name, value]) => fc.record({ [name]: value })));

export const { filter: anyFilter } = fc.letrec((tie) => {
  const several = fc.array(tie('filter'), { maxLength: 3 });
  const nested = withOneOf({ and: several, or: several, not: tie('filter'), undecided: tie('filter') });
  const mixed = fc.tuple(withOneOf(FILTER_TESTS), nested).map(([own, inner]) => ({ ...own, ...inner }));
  return { filter: fc.oneof({ maxDepth: 3 }, withOneOf(FILTER_TESTS), nested, mixed) };
});

export const anyOrder = fc.option(
  fc.record({ field: oneOf(['name', 'name', 'name', ...NUMBER_FIELDS]), descending: fc.boolean() }),
  { freq: 3 },
);
