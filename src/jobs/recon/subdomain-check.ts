import type * as Subdomains from '../../analysis/recon/subdomains.ts';
import { CrtSh } from '../../datasources/crt-sh.ts';
import { ScanFailure } from '../../model/outcome.ts';
import { threadModule } from '../analysis-pool.ts';
import type { Visit } from '../scanner.ts';
import type { Services } from '../services.ts';
import { type Conclusion, NotRun } from './conclusion.ts';

const SUBDOMAINS = threadModule<typeof Subdomains>(import.meta.url, '../../analysis/recon/subdomains');

function crtSh({ serviceClient, clock, settings }: Services): CrtSh {
  return new CrtSh(serviceClient, clock, settings.recon.crtShPerMinute);
}

export async function checkSubdomains({
  settings,
  once,
  analysis,
  domain,
  signal,
}: Visit): Promise<Conclusion> {
  const service = settings.recon.crtShUrl;
  if (service === null) return new NotRun('The operator has set BLUEFROG_CRTSH_URL to off.');
  const body = await once(crtSh).search(service, domain.name, signal);
  const found = await analysis.run(signal, SUBDOMAINS, 'readSubdomains', body, domain.name);
  if (found === null)
    return new ScanFailure('service-nonsense', `${service.host} did not send a list of certificates.`);
  return {
    found: { 'subdomain-sensitive': found.sensitive },
    details: [`Subdomains in unexpired certificates: ${found.count}`],
    columns: { passive_subdomain_count: found.count, passive_subdomains: found.names },
  };
}
