import type { Finding } from '../../core/finding.ts';
import { domainsProcessed, factsKey } from '../../datasources/tables/domains-processed.ts';
import { columnsOwnedBy } from '../../datasources/tables/table.ts';
import { HOUR_MS } from '../../model/clock.ts';
import { splitName } from '../../model/domain-name.ts';
import { ScanFailure } from '../../model/outcome.ts';
import { registeredName, topLevelOf } from '../../model/registration.ts';
import type { Visit } from '../scanner.ts';
import type { Services } from '../services.ts';
import { factsOf, type WhoisFacts, withLastRegistrarFacts } from './facts.ts';
import { lookUpRegistration } from './lookup.ts';
import { Recall } from './recall.ts';

const SHARED_WHEN_REQUESTED_MS = HOUR_MS;
const SHARED_WHEN_SCHEDULED_MS = 12 * HOUR_MS;

const findings = ({ clock }: Services): Recall<Finding<'whois'>> => new Recall(clock, 5000);

async function ask(visit: Visit, name: string): Promise<Finding<'whois'>> {
  const answer = await lookUpRegistration(visit, name);
  const facts = factsOf(name, answer, new Date(visit.clock.now()));
  if (answer.registrar !== 'failed') return { facts };
  return { facts, carryOver: (previous) => withLastRegistrarFacts(facts, previous) };
}

async function storedSince({ store }: Visit, name: string, since: number): Promise<WhoisFacts | null> {
  const columns = columnsOwnedBy(domainsProcessed, 'whois');
  const [row] = await store.getMany(domainsProcessed, [factsKey(splitName(name))], columns);
  return row?.registry_answered_at && row.registry_answered_at.getTime() > since ? row : null;
}

/** A registered name is always asked about afresh. Names beneath it share a recent answer, stored or remembered. */
export async function findRegistration(visit: Visit): Promise<Finding<'whois'>> {
  const name = registeredName(visit.domain.name);
  const recall = (maxAgeMs: number): Promise<Finding<'whois'>> =>
    visit.once(findings).get(name, maxAgeMs, visit, () => ask(visit, name));
  if (name === visit.domain.name) return recall(0);

  const maxAgeMs = visit.isRequested() ? SHARED_WHEN_REQUESTED_MS : SHARED_WHEN_SCHEDULED_MS;
  const facts = await storedSince(visit, name, visit.clock.now() - maxAgeMs);
  const finding = facts ? { facts } : await recall(maxAgeMs);
  if (topLevelOf(name) === 'name' && !finding.facts.is_registered) {
    throw new ScanFailure(
      'not-published',
      `Nobody holds ${name}, but .name also registers the names beneath it.`,
    );
  }
  return finding;
}
