import type { RegistrationRecord } from '../../analysis/registration/record.ts';
import { ScanFailure } from '../../model/outcome.ts';
import type { RegistrationProtocol } from '../../model/registration.ts';
import type { Services } from '../services.ts';
import { RegistryPacer } from './registry-pacer.ts';

/** What a registry said of a name, by either protocol. */
export interface RegistryAnswer {
  protocol: RegistrationProtocol;
  server: string;
  /** Null when the name is not registered. */
  registry: RegistrationRecord | null;
  /** The denial was a 404 that may have come from something in the registry's way. */
  isDoubtful?: boolean;
  /** Null without a referral, and `failed` when it led nowhere. */
  registrar: RegistrationRecord | 'failed' | null;
}

export function registryPacer({ clock, settings }: Services): RegistryPacer {
  return new RegistryPacer(clock, settings.whois.requestsPerMinute);
}

/** The registry's answer stands whatever the registrar's server does, even if it denies the name. */
export async function followReferral(
  signal: AbortSignal,
  ask: () => Promise<RegistrationRecord | null>,
): Promise<RegistrationRecord | 'failed'> {
  try {
    return (await ask()) ?? 'failed';
  } catch (error) {
    signal.throwIfAborted();
    if (error instanceof ScanFailure) return 'failed';
    throw error;
  }
}
