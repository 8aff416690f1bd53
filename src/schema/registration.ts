import { Int } from 'type-graphql';
import {
  EXPIRY_SOURCES,
  type ExpirySource,
  REGISTRATION_PROTOCOLS,
  type RegistrationProtocol,
} from '../model/registration.ts';
import { DateTime } from './date-time.ts';
import { Column, enumOf, Optional, Plain, Required } from './decorators.ts';

const ExpirySourceEnum = enumOf('ExpirySource', EXPIRY_SOURCES);
const ProtocolEnum = enumOf('RegistrationProtocol', REGISTRATION_PROTOCOLS);

@Plain('A value that the registry does not publish is null.')
export class Registration {
  @Column('registered_name')
  @Required(() => String, 'For a subdomain, the name above it that the registry holds.')
  name!: string;
  @Column('is_registered')
  @Required(() => Boolean, 'False does not promise that the name can be bought.')
  isRegistered!: boolean;
  @Column('registrar') @Optional(() => String) registrar!: string | null;
  @Column('registrar_iana_id') @Optional(() => Int) registrarIanaId!: number | null;
  @Column('registered') @Optional(() => DateTime) registeredAt!: Date | null;
  @Column('registration_changed_at') @Optional(() => DateTime) changedAt!: Date | null;
  @Column('registration_expires_at')
  @Optional(() => DateTime, "The registry's date, or else the registrar's.")
  expiresAt!: Date | null;
  @Column('expiry_source')
  @Optional(() => ExpirySourceEnum, 'Whose date expiresAt is.')
  expirySource!: ExpirySource | null;
  @Column('registry_expires_at') @Optional(() => DateTime) registryExpiresAt!: Date | null;
  @Column('registrar_expires_at') @Optional(() => DateTime) registrarExpiresAt!: Date | null;
  @Column('has_expiry_conflict')
  @Optional(() => Boolean, 'The two dates are over two days apart. Null unless both are known.')
  hasExpiryConflict!: boolean | null;
  @Column('registration_statuses')
  @Required(() => [String], 'Such as clientTransferProhibited.')
  statuses!: string[];
  @Column('registration_name_servers') @Required(() => [String]) nameServers!: string[];
  @Column('registration_protocol') @Required(() => ProtocolEnum) protocol!: RegistrationProtocol;
  @Column('registration_server') @Optional(() => String, "The registry's server. Null if imported.") server!:
    string | null;
  @Column('registry_answered_at') @Required(() => DateTime, 'When the registry said so.') foundAt!: Date;
}
