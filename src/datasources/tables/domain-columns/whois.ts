import type { ExpirySource, RegistrationProtocol } from '../../../model/registration.ts';
import { boolean, int, listOf, oneOf, text, timestamp } from '../column-types.ts';
import { ownedBy } from '../table.ts';

export const whoisColumns = ownedBy('whois', {
  whois_found_at: timestamp,
  registrar: text,
  registered: timestamp,
  is_registered: boolean,
  /** For a subdomain, the name above it that the registry holds. */
  registered_name: text,
  registrar_iana_id: int,
  registration_changed_at: timestamp,
  registration_expires_at: timestamp,
  expiry_source: oneOf<ExpirySource>(),
  registry_expires_at: timestamp,
  registrar_expires_at: timestamp,
  has_expiry_conflict: boolean,
  registration_statuses: listOf(text),
  registration_name_servers: listOf(text),
  registration_protocol: oneOf<RegistrationProtocol>(),
  registration_server: text,
  /** Before `whois_found_at` when the answer was shared with a related name. */
  registry_answered_at: timestamp,
});
