import { type Facts, rowWrite } from '../../core/finding.ts';
import { estimateCarbon } from '../../datasources/carbon-model.ts';
import { checkGreenHosting } from '../../datasources/green-check.ts';
import { carbonAudits } from '../../datasources/tables/audits.ts';
import { changed } from '../../model/findings.ts';
import { ScanFailure } from '../../model/outcome.ts';
import { token } from '../../model/search.ts';
import type { PageLoad } from '../browser-tasks/page-load.ts';
import { desktopLoad } from '../fetching/page-loads.ts';
import type { Scanner, Visit } from '../scanner.ts';

type Carbon = Facts<'carbon'>;
type Hosting = Pick<Carbon, Extract<keyof Carbon, `carbon_green_${string}`>>;

const NOT_KNOWN: Hosting = {
  carbon_green_hosting: null,
  carbon_green_provider: null,
  carbon_green_host: null,
  carbon_green_checked_at: null,
  carbon_green_problem: null,
};

async function checkHosting(visit: Visit, host: string): Promise<Hosting> {
  const { settings, serviceClient, signal, clock } = visit;
  const service = settings.carbon.greenCheckUrl;
  if (service === null) return NOT_KNOWN;
  try {
    const { isGreen, hostedBy } = await checkGreenHosting(serviceClient, service, host, signal);
    return {
      carbon_green_hosting: isGreen,
      carbon_green_provider: hostedBy,
      carbon_green_host: host,
      carbon_green_checked_at: new Date(clock.now()),
      carbon_green_problem: null,
    };
  } catch (error) {
    if (!(error instanceof ScanFailure)) throw error;
    return { ...NOT_KNOWN, carbon_green_host: host, carbon_green_problem: error.message };
  }
}

/** A failed check keeps the last answer for that host, or the figure would jump with every outage. */
function lastKnown(hosting: Hosting, previous: Hosting | null): Hosting {
  if (hosting.carbon_green_problem === null || previous?.carbon_green_host !== hosting.carbon_green_host)
    return hosting;
  const { carbon_green_hosting, carbon_green_provider, carbon_green_checked_at } = previous;
  return { ...hosting, carbon_green_hosting, carbon_green_provider, carbon_green_checked_at };
}

function factsOf({ url, weight, firstByteMs }: PageLoad, hosting: Hosting): Carbon {
  const estimate = estimateCarbon(weight.transferBytes, hosting.carbon_green_hosting === true);
  return {
    carbon_url: url,
    carbon_bytes: weight.transferBytes,
    carbon_co2: estimate.co2Grams,
    carbon_rating: estimate.rating,
    carbon_model: estimate.model,
    carbon_model_version: estimate.modelVersion,
    carbon_first_byte_ms: firstByteMs,
    carbon_request_count: weight.requestCount,
    carbon_breakdown: weight.breakdown,
    carbon_waterfall: weight.waterfall,
    ...hosting,
  };
}

const carbon: Scanner<'carbon'> = {
  name: 'carbon',
  description: 'Weighs a whole page load in the browser, and estimates the CO2e of one view.',
  lane: 'browser',
  needs: ['probe'],
  takesPages: true,
  floorHours: 168,
  untrackedHours: null,
  timeoutSeconds: 600,

  unavailable: ({ browser }) => browser.unavailable(),

  async run(visit) {
    const load = await visit.shared(desktopLoad);
    // A part of a page would pass for a light one.
    if (load.shortfall) throw new ScanFailure(load.shortfall.code, load.shortfall.message);
    const hosting = await checkHosting(visit, new URL(load.finalUrl).hostname);
    const after = (previous: Carbon | null): Carbon => factsOf(load, lastKnown(hosting, previous));
    return {
      facts: after(null),
      carryOver: after,
      rows: (previous, at) => {
        if (visit.page !== null) return [];
        const { transferBytes: bytes, waterfall } = load.weight;
        const values = {
          bytes,
          co2: after(previous).carbon_co2,
          first_byte_time: load.firstByteMs,
          waterfall,
        };
        return [rowWrite(carbonAudits, { domain: visit.domain.name, url: load.url, scan_date: at }, values)];
      },
    };
  },

  changes: (previous, current) => changed('carbon-rating', previous.carbon_rating, current.carbon_rating),

  figures: (facts) => ({ CARBON_CO2_GRAMS: facts.carbon_co2, CARBON_TRANSFER_BYTES: facts.carbon_bytes }),

  searchValues: ({ carbon_rating: rating }) => ({
    carbon_tokens: rating === null ? [] : [token('known', 'carbon'), token('carbon', rating)],
  }),
};

export default carbon;
