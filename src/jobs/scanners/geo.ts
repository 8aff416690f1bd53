import { existsSync } from 'node:fs';
import { hasMoved, withLook } from '../../analysis/address-looks.ts';
import type { Facts } from '../../core/finding.ts';
import { type Change, changed } from '../../model/findings.ts';
import { ScanFailure } from '../../model/outcome.ts';
import { token } from '../../model/search.ts';
import { AnalysisPool } from '../analysis-pool.ts';
import type { Scanner, Visit } from '../scanner.ts';
import { addressesOf, LOCATE, whereaboutsOf } from '../whereabouts.ts';

const MAX_NAME_LENGTH = 253;

async function siteAddresses({ dns, breaker, domain, signal }: Visit): Promise<string[]> {
  for (const host of [domain.name, `www.${domain.name}`]) {
    const addresses = host.length > MAX_NAME_LENGTH ? [] : await addressesOf(dns, host, signal);
    if (addresses.length > 0) return addresses;
  }
  if (await breaker.blamesOwnNetwork(domain.name)) {
    const doubt = 'but most sites that were recently up cannot be reached either, so it may be cut off.';
    throw new ScanFailure('own-network', `The resolver has no address for ${domain.name}, ${doubt}`);
  }
  return [];
}

/** A file that gains or loses an address is no move. */
function moved(
  kind: Change['kind'],
  before: string | number | null,
  after: string | number | null,
): Change[] {
  return before === null || after === null ? [] : changed(kind, before, after);
}

/** A name without an address is hosted nowhere. One that the files cannot place is hosted somewhere unknown. */
function tokensOf(kind: string, value: string | number | null, isHosted: boolean): string[] {
  if (value !== null) return [token('known', kind), token(kind, String(value))];
  return isHosted ? [] : [token('known', kind)];
}

/** Imported facts have a place or a network, but no address. */
function isHosted({
  hosting_ip_address,
  country_code,
  as_number,
  country,
  city,
  isp,
}: Facts<'geo'>): boolean {
  return (hosting_ip_address ?? country_code ?? as_number ?? country ?? city ?? isp ?? null) !== null;
}

const geo: Scanner<'geo'> = {
  name: 'geo',
  description: "Finds the country, city and network of the site's address in local GeoIP files.",
  lane: 'light',
  needs: [],
  floorHours: 1,
  untrackedHours: 720,
  timeoutSeconds: 60,

  unavailable({ settings }) {
    const missing = [...settings.geo.cityFiles, ...settings.geo.asnFiles].find((path) => !existsSync(path));
    if (missing === undefined) return null;
    const remedy = 'Check BLUEFROG_GEO_CITY_FILES and BLUEFROG_GEO_ASN_FILES.';
    return new ScanFailure('data-file', `The GeoIP file ${missing} is missing. ${remedy}`);
  },

  async verify({ geo: files }) {
    const pool = new AnalysisPool();
    await pool.run(new AbortController().signal, LOCATE, 'checkFiles', files).finally(() => pool.stop());
    const bundled = 'Bundled countries (IPtoASN) and networks (RouteViews, NRO, DB-IP)';
    const own = [...files.cityFiles, ...files.asnFiles];
    return own.length > 0 ? `${bundled}, after ${own.join(', ')}.` : `${bundled}.`;
  },

  async run(visit) {
    const addresses = await siteAddresses(visit);
    const all = await whereaboutsOf(visit, addresses, visit.signal);
    const { address, place, network } = all.find((one) => one.place ?? one.network) ?? all[0] ?? {};
    const facts = {
      hosting_ip_address: address ?? null,
      as_number: network?.asNumber ?? null,
      as_name: network?.asName ?? null,
      isp: network?.isp ?? null,
      org: network?.organization ?? null,
      city: place?.city ?? null,
      region: place?.region ?? null,
      region_name: place?.regionName ?? null,
      postal_code: place?.postalCode ?? null,
      country: place?.country ?? null,
      country_code: place?.countryCode ?? null,
      continent: place?.continent ?? null,
      continent_code: place?.continentCode ?? null,
      time_zone: place?.timeZone ?? null,
      lat: place?.latitude ?? null,
      lon: place?.longitude ?? null,
    };
    return {
      facts: { ...facts, hosting_address_looks: withLook([], addresses) },
      carryOver: (previous) => ({
        ...facts,
        hosting_address_looks: withLook(previous.hosting_address_looks, addresses),
      }),
    };
  },

  // Without a move, only the files have changed, or a pool's turn.
  changes: (previous, current) =>
    !hasMoved(previous.hosting_address_looks, current.hosting_address_looks[0]?.split(' ') ?? [])
      ? []
      : [
          ...moved('hosting-country', previous.country_code, current.country_code),
          ...moved('hosting-network', previous.as_number, current.as_number),
        ],

  searchValues: (facts) => ({
    geo_tokens: [
      ...tokensOf('hosting-country', facts.country_code, isHosted(facts)),
      ...tokensOf('hosting-continent', facts.continent_code, isHosted(facts)),
      ...tokensOf('as', facts.as_number, isHosted(facts)),
    ],
  }),
};

export default geo;
