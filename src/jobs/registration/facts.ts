import type { Facts } from '../../core/finding.ts';
import { DAY_MS } from '../../model/clock.ts';
import { type Change, changed } from '../../model/findings.ts';
import type { RegistryAnswer } from './registries.ts';

export type WhoisFacts = Facts<'whois'>;

// Registrars often give their local midnight in place of the registry's instant.
const SAME_EXPIRY_MS = 2 * DAY_MS;
// These come and go by themselves after a registration, renewal or transfer.
const GRACE_STATUSES = ['addPeriod', 'renewPeriod', 'transferPeriod'];

function differ(a: Date | null, b: Date | null): boolean {
  return a !== null && b !== null && Math.abs(a.getTime() - b.getTime()) > SAME_EXPIRY_MS;
}

function expiryFacts(
  registry: Date | null,
  registrar: Date | null,
): Pick<WhoisFacts, Extract<keyof WhoisFacts, `${string}expir${string}`>> {
  return {
    registration_expires_at: registry ?? registrar,
    expiry_source: registry ? 'REGISTRY' : registrar && 'REGISTRAR',
    registry_expires_at: registry,
    registrar_expires_at: registrar,
    has_expiry_conflict: registry && registrar && differ(registry, registrar),
  };
}

/** The registry's values, with the registrar's where it has none. */
export function factsOf(name: string, answer: RegistryAnswer, at: Date): WhoisFacts {
  const { registry } = answer;
  const registrar = answer.registrar === 'failed' ? null : answer.registrar;
  const either = (list: 'statuses' | 'nameServers'): string[] =>
    registry?.[list].length ? registry[list] : (registrar?.[list] ?? []);
  return {
    is_registered: registry !== null,
    registered_name: name,
    registrar: registry?.registrar ?? registrar?.registrar ?? null,
    registrar_iana_id: registry?.registrarIanaId ?? registrar?.registrarIanaId ?? null,
    registered: registry?.registeredAt ?? registrar?.registeredAt ?? null,
    registration_changed_at: registry?.changedAt ?? registrar?.changedAt ?? null,
    ...expiryFacts(
      registry?.expiresAt ?? null,
      registrar?.registrarExpiresAt ?? registrar?.expiresAt ?? registry?.registrarExpiresAt ?? null,
    ),
    registration_statuses: either('statuses'),
    registration_name_servers: either('nameServers'),
    registration_protocol: answer.protocol,
    registration_server: answer.server,
    registry_answered_at: at,
  };
}

/** Null when the two looks give no way to tell. */
function isSameRegistrar(previous: WhoisFacts, current: WhoisFacts): boolean | null {
  if (previous.registrar_iana_id && current.registrar_iana_id) {
    return previous.registrar_iana_id === current.registrar_iana_id;
  }
  const [before, after] = [previous, current].map(({ registrar }) =>
    registrar?.toLowerCase().replace(/[\p{P}\s]/gu, ''),
  );
  if (!before || !after) return null;
  // One protocol may give a handle where the other gives a name.
  return (
    before === after || (previous.registration_protocol === current.registration_protocol ? false : null)
  );
}

/** For when the registrar's server failed: what it last said still holds, unless the name has moved or been renewed. */
export function withLastRegistrarFacts(current: WhoisFacts, previous: WhoisFacts): WhoisFacts {
  const isRenewed = differ(previous.registry_expires_at, current.registry_expires_at);
  if (isRenewed || isSameRegistrar(previous, current) === false) return current;
  const either = (list: 'registration_statuses' | 'registration_name_servers'): string[] =>
    // Only a thin registry, which gives no dates, leaves these lists to the registrar.
    current[list].length === 0 && current.registered === null ? previous[list] : current[list];
  return {
    ...current,
    registrar: current.registrar ?? previous.registrar,
    registrar_iana_id: current.registrar_iana_id ?? previous.registrar_iana_id,
    registered: current.registered ?? previous.registered,
    registration_changed_at: current.registration_changed_at ?? previous.registration_changed_at,
    ...expiryFacts(
      current.registry_expires_at,
      current.registrar_expires_at ?? previous.registrar_expires_at,
    ),
    registration_statuses: either('registration_statuses'),
    registration_name_servers: either('registration_name_servers'),
  };
}

export function registrationChanges(previous: WhoisFacts, current: WhoisFacts): Change[] {
  if (previous.is_registered !== current.is_registered) {
    return changed('registered', previous.is_registered, current.is_registered);
  }
  const between = (kind: Change['kind'], value: (facts: WhoisFacts) => string | null | undefined): Change[] =>
    changed(kind, value(previous) ?? null, value(current) ?? null);
  const day = (date: Date | null): string | undefined => date?.toISOString().slice(0, 10);
  const isSameSource = previous.expiry_source === current.expiry_source;
  const hasNewExpiry =
    isSameSource && differ(previous.registration_expires_at, current.registration_expires_at);
  // The protocols word statuses differently, and one may leave out a list that the other gives.
  const list = (kind: Change['kind'], values: (facts: WhoisFacts) => string[]): Change[] =>
    previous.registration_protocol === current.registration_protocol
      ? between(kind, (facts) => values(facts).join(', '))
      : [];
  return [
    ...(isSameRegistrar(previous, current) === false ? between('registrar', (facts) => facts.registrar) : []),
    ...(hasNewExpiry ? between('registration-expiry', (facts) => day(facts.registration_expires_at)) : []),
    ...list('registration-status', (facts) =>
      facts.registration_statuses.filter((status) => !GRACE_STATUSES.includes(status)),
    ),
    ...list('registration-name-servers', (facts) => facts.registration_name_servers),
  ];
}
