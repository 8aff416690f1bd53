import { token } from '../../model/search.ts';
import { registrationChanges } from '../registration/facts.ts';
import type { Scanner } from '../scanner.ts';

const whois: Scanner<'whois'> = {
  name: 'whois',
  description: 'Asks the registry, by RDAP or WHOIS, for the registrar, dates, statuses and name servers.',
  lane: 'light',
  needs: [],
  floorHours: 24,
  untrackedHours: null,
  // A request may wait four minutes for its turn at the registry, and as long at the registrar.
  timeoutSeconds: 600,

  async run(visit) {
    const { findRegistration } = await import('../registration/shared-answers.ts');
    return findRegistration(visit);
  },

  changes: registrationChanges,

  searchValues({ is_registered, registrar, registration_statuses, registered, registration_expires_at }) {
    const dates = { registered_at: registered, registration_expires_at };
    if (is_registered === null) return { ...dates, whois_tokens: [] };
    const tokensOf = (kind: string, values: string[]): string[] =>
      // A name that is not registered is known to have none.
      values.length > 0 || !is_registered
        ? [token('known', kind), ...values.map((value) => token(kind, value))]
        : [];
    return {
      ...dates,
      whois_tokens: [
        ...tokensOf('registered', [String(is_registered)]),
        ...tokensOf('registrar', registrar === null ? [] : [registrar]),
        ...tokensOf('registration-status', registration_statuses),
      ],
    };
  },
};

export default whois;
