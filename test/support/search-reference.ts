// What a search should answer, worked out from a site's facts with no tokens, plans or indexes.
import { columnOf } from './search-corpus.ts';

const isHostedNowhere = (f) => f.hosting_ip_address === null && !f.country_code && !f.as_number;

/** Kleene's logic as arithmetic: 0 is false and 1 true. */
export const UNKNOWN = 0.5;

/** A field's values, and whether there can be no others. */
const seen = (values, isWhole) => ({ values: values.map((value) => String(value).toLowerCase()), isWhole });
const single = (value, isWhole = (value ?? null) !== null) => seen([value ?? []].flat(), isWhole);
const told = (value) => (value?.toLowerCase() === 'unknown' ? null : value);
const presence = (found, problem) => single(found?.length > 0 ? true : found && !problem ? false : null);

const isTracked = (site, viewer) =>
  viewer.role === 'MEMBER' && site.group !== false && (viewer.group === null || viewer.group === site.group);
const isInsider = (site, viewer) =>
  viewer.role === 'ADMIN' || site.source !== 'user' || isTracked(site, viewer);

export function isFindable(site, viewer) {
  return viewer.group === null && !site.isSubdomain ? true : isTracked(site, viewer);
}

const VALUES = {
  tld: (_, site) => single(site.tld),
  source: (_, site, viewer) => single(isInsider(site, viewer) ? site.source : null),
  status: (f) => single(f.site_status),
  isParked: (f) => single(f.is_parked),
  redirectsElsewhere: (f) => single(f.final_url ? f.redirects_to !== null : null),
  technology: (f) => seen(f.tech_served?.map(({ name }) => name) ?? [], f.tech_served_partial === false),
  technologyCategory: (f) =>
    seen(f.tech_served?.flatMap(({ categories }) => categories) ?? [], f.tech_served_partial === false),
  siteType: (f) => single(told(f.site_type)),
  siteCategory: (f) =>
    single(told(f.site_category), f.site_type === 'PARKED' || Boolean(told(f.site_category))),
  hostingCountry: (f) => single(f.country_code, Boolean(f.country_code) || isHostedNowhere(f)),
  asNumber: (f) => single(f.as_number, Boolean(f.as_number) || isHostedNowhere(f)),
  marketCountry: (f) => single(f.market_country),
  language: (f) => seen(f.languages ?? [], f.languages?.length > 0),
  hasEmail: (f) => presence(f.emails, f.contact_page_problem),
  hasPhone: (f) => presence(f.phone_numbers, f.contact_page_problem),
  hasCartOrProduct: (f) => single(f.has_cart_or_product),
  acceptsMail: (f) => single(f.accepts_mail),
  certificateProblem: (f) => seen(f.ssl_fingerprint ? f.ssl_problems : [], Boolean(f.ssl_fingerprint)),
  isRegistered: (f) => single(f.is_registered),
  registrar: (f) => single(f.registrar, f.is_registered === false || Boolean(f.registrar)),
  carbonRating: (f) => single(f.carbon_rating),
  tag: (f) => seen(f.tag_verdicts?.tags.map(({ vendor }) => vendor) ?? [], f.tag_verdicts?.doubt === null),
};

const NUMBERS = {
  firstSeenAt: (_, site, viewer) => (isInsider(site, viewer) ? site.created_at : null),
  lastCheckedAt: (f) => f.updated,
  registeredAt: (f) => f.registered,
  certificateExpiresAt: (f) => (f.ssl_fingerprint ? f.ssl_expires_at : null),
};

const valuesOf = (field, site, viewer) => VALUES[field](site.facts, site, viewer);
const numberOf = (field, site, viewer) =>
  (NUMBERS[field] ? NUMBERS[field](site.facts, site, viewer) : site.facts[columnOf(field)])?.valueOf() ??
  null;

export function isUnknown(field, site, viewer) {
  return field in VALUES ? !valuesOf(field, site, viewer).isWhole : numberOf(field, site, viewer) === null;
}

function compareVersions(a, b) {
  const [left, right] = [a, b].map((version) => version.split('.').map(Number));
  return [0, 1, 2].map((at) => (left[at] ?? 0) - (right[at] ?? 0)).find(Boolean) ?? 0;
}

function versionTruth({ name, is, atLeast, below }, { tech_served, tech_served_partial }) {
  const found = tech_served?.find((technology) => technology.name === name);
  if (!found) return tech_served_partial === false ? 0 : UNKNOWN;
  if (found.version === null) return UNKNOWN;
  return Number(
    (!is || `${found.version}.`.startsWith(`${is}.`)) &&
      (!atLeast || compareVersions(found.version, atLeast) >= 0) &&
      (!below || compareVersions(found.version, below) < 0),
  );
}

function tagTruth({ vendor, state }, { tag_verdicts }) {
  const isWhole = tag_verdicts?.doubt === null;
  // A look in doubt may have missed the hits of a tag that seems only declared.
  const hasState = (tag) => !state || (state.includes(tag.state) && (isWhole || tag.state !== 'DECLARED'));
  if (tag_verdicts?.tags.some((tag) => tag.vendor === vendor && hasState(tag))) return 1;
  return isWhole ? 0 : UNKNOWN;
}

function fieldTruth(field, wanted, site, viewer) {
  const again = (filter) => truth(filter, site, viewer);
  if (field === 'and') return Math.min(1, ...wanted.map(again));
  if (field === 'or') return Math.max(0, ...wanted.map(again));
  if (field === 'not') return 1 - again(wanted);
  if (field === 'undecided') return Number(again(wanted) === UNKNOWN);
  if (field === 'unknown') return Number(wanted.some((name) => isUnknown(name, site, viewer)));
  if (field === 'namePrefix') return Number(site.name.startsWith(wanted));
  if (field === 'trackedByMe') return Number(isTracked(site, viewer) === wanted);
  if (field === 'technologyVersion') return versionTruth(wanted, site.facts);
  if (field === 'tag') return tagTruth(wanted, site.facts);
  if (field === 'isLive') {
    const live = { status: ['UP'], isParked: false, redirectsElsewhere: false };
    return again(wanted ? live : { not: live });
  }
  if (field in VALUES) {
    const { values, isWhole } = valuesOf(field, site, viewer);
    if ([wanted].flat().some((value) => values.includes(String(value).toLowerCase()))) return 1;
    return isWhole ? 0 : UNKNOWN;
  }
  const value = numberOf(field, site, viewer);
  return value === null ? UNKNOWN : Number(value >= (wanted.gte ?? value) && value <= (wanted.lte ?? value));
}

export function truth(filter, site, viewer) {
  return Math.min(
    1,
    ...Object.entries(filter).map(([field, wanted]) => fieldTruth(field, wanted, site, viewer)),
  );
}

export function namesInOrder(sites, { field, descending }, viewer) {
  const byName = sites.toSorted((a, b) => (a.name < b.name ? -1 : 1));
  if (field === 'name') return (descending ? byName.reverse() : byName).map(({ name }) => name);
  const keyOf = (value) => (value === null ? 1e15 : descending ? -value : value);
  return byName
    .map((site) => ({ name: site.name, key: keyOf(numberOf(field, site, viewer)) }))
    .sort((a, b) => a.key - b.key)
    .map(({ name }) => name);
}

/** The count of each value, in lower case. */
export function tally(field, sites, viewer) {
  const counts = {};
  for (const site of sites)
    for (const value of new Set(valuesOf(field, site, viewer).values))
      counts[value] = (counts[value] ?? 0) + 1;
  return counts;
}
