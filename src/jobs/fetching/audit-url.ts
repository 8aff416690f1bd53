import { ScanFailure } from '../../model/outcome.ts';
import type { Visit } from '../scanner.ts';
import { type Journey, sharedFetcher } from './page-fetcher.ts';
import { homePage, problemOf } from './reach.ts';

function pageJourney(visit: Visit): Promise<Journey> {
  const url = new URL(visit.page ?? '');
  url.hash = '';
  return visit.shared(sharedFetcher).follow(url.href, { signal: visit.signal });
}

/** The URL that an audit loads: where the home page, or the user's page, ends up. Throws when that gives no page. */
export async function auditUrl(visit: Visit): Promise<string> {
  if (visit.page === null) return (await homePage(visit)).url;
  const journey = await visit.shared(pageJourney);
  const problem = problemOf(journey);
  if (problem === null && journey.page) return journey.page.url + new URL(visit.page).hash;
  throw problem ?? new ScanFailure('http-error', `${visit.page} gave no page.`);
}
