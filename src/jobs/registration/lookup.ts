import { OWN_WHOIS_SERVERS } from '../../analysis/registration/dialects.ts';
import { ScanFailure } from '../../model/outcome.ts';
import { suffixesOf } from '../../model/registration.ts';
import type { Visit } from '../scanner.ts';
import { lookUpRdap } from './rdap-lookup.ts';
import type { RegistryAnswer } from './registries.ts';
import { lookUpWhois } from './whois-lookup.ts';

async function askEitherWay(visit: Visit, name: string): Promise<RegistryAnswer> {
  let rdapFailure: ScanFailure | undefined;
  let answer: RegistryAnswer | null = null;
  try {
    answer = OWN_WHOIS_SERVERS.has(suffixesOf(name)[0] ?? '') ? null : await lookUpRdap(visit, name);
    if (answer && !answer.isDoubtful) return answer;
  } catch (error) {
    visit.signal.throwIfAborted();
    // A registry that asks for a pause is not asked at its other door.
    if (!(error instanceof ScanFailure) || error.code === 'rate-limited') throw error;
    rdapFailure = error;
  }
  try {
    return await lookUpWhois(visit, name);
  } catch (error) {
    if (answer && error instanceof ScanFailure && error.code === 'not-published') return answer;
    if (!rdapFailure || !(error instanceof ScanFailure) || error.code === 'rate-limited') throw error;
    const second =
      error.code === 'not-published' ? 'There is no WHOIS to fall back on.' : `WHOIS: ${error.message}`;
    throw new ScanFailure(rdapFailure.code, `RDAP: ${rdapFailure.message} ${second}`);
  }
}

/** A suffix such as gov.uk may be run by someone else, and the top-level registry then knows none of its names. */
async function doubtDenial(
  { dns, signal }: Visit,
  name: string,
  { server, isDoubtful }: RegistryAnswer,
): Promise<void> {
  if (suffixesOf(name).length < 2 && !isDoubtful) return;
  const { answers } = await dns.query(name, 'NS', signal);
  if (answers.some((answer) => answer.type === 'NS' && answer.name.toLowerCase() === name)) {
    throw new ScanFailure(
      isDoubtful ? 'service-nonsense' : 'not-published',
      `${server} has no record of ${name}, yet it is delegated in DNS.`,
    );
  }
}

/** Asks by RDAP, then by WHOIS. Throws a ScanFailure when neither could tell. */
export async function lookUpRegistration(visit: Visit, name: string): Promise<RegistryAnswer> {
  const answer = await askEitherWay(visit, name);
  if (answer.registry === null) await doubtDenial(visit, name, answer);
  return answer;
}
