import { dayOf, when } from '../../analysis/recon/verdict.ts';
import { DAY_MS } from '../../model/clock.ts';
import type { Visit } from '../scanner.ts';
import type { Conclusion } from './conclusion.ts';
import { currentFacts } from './current-facts.ts';

const WARNING_DAYS = 30;
const HELD = ['clientHold', 'serverHold', 'redemptionPeriod', 'pendingDelete'];

export async function checkRegistration(visit: Visit): Promise<Conclusion> {
  const whois = await currentFacts(visit, 'whois', [
    'is_registered',
    'registered_name',
    'registrar',
    'registration_expires_at',
    'registration_statuses',
  ]);
  const name = whois.registered_name ?? visit.domain.name;
  if (whois.is_registered === false)
    return { found: { 'domain-unregistered': [`The registry has no ${name}.`] } };
  const expiresAt = whois.registration_expires_at;
  const daysLeft = ((expiresAt?.getTime() ?? Infinity) - visit.clock.now()) / DAY_MS;
  const expiry = expiresAt
    ? `${name} is registered until ${dayOf(expiresAt)}.`
    : 'The registry publishes no expiry date.';
  return {
    found: {
      'domain-expired': when(daysLeft <= 0, expiry),
      'domain-expiring': when(daysLeft > 0 && daysLeft <= WARNING_DAYS, expiry),
      'domain-on-hold': whois.registration_statuses.filter((status) => HELD.includes(status)),
    },
    details: [expiry, ...when(whois.registrar !== null, `Registrar: ${whois.registrar}`)],
  };
}
