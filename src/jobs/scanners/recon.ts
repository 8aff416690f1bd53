import { type Change, changed } from '../../model/findings.ts';
import { FINDINGS } from '../../model/recon-findings.ts';
import type { StoredCheck } from '../../model/recon.ts';
import type { Scanner } from '../scanner.ts';

/** Findings that came or went. A check's first conclusion is no change, and nor is new evidence. */
function findingChanges(before: StoredCheck | undefined, after: StoredCheck): Change[] {
  if (!before?.concludedAt || after.state === 'NOT_RUN') return [];
  const [had, has] = [before, after].map(({ findings }) => findings.map(({ code }) => code));
  return [...new Set([...(had ?? []), ...(has ?? [])])].flatMap((code) => {
    const [severity] = FINDINGS[code];
    if (severity === 'INFO') return [];
    return changed(
      'recon-finding',
      had?.includes(code) ? severity : null,
      has?.includes(code) ? severity : null,
      code,
    );
  });
}

const recon: Scanner<'recon'> = {
  name: 'recon',
  description: 'Runs 17 checks of security and hygiene, and gives each finding a severity and a remedy.',
  lane: 'light',
  needs: ['probe', 'dns', 'tls', 'site', 'whois', 'tech'],
  floorHours: 24,
  untrackedHours: null,
  timeoutSeconds: 350,

  run: async (visit) => (await import('../recon/inspect.ts')).inspect(visit),

  // Change events are shared, so the active checks make none.
  changes: (previous, current) =>
    current.recon_checks.flatMap((check) => {
      const earlier = previous.recon_checks.find(({ name }) => name === check.name);
      const isWafComparable = check.name === 'WAF' && earlier?.concludedAt && check.concludedAt;
      return [
        ...findingChanges(earlier, check),
        ...(isWafComparable ? changed('waf', previous.waf_name, current.waf_name) : []),
      ];
    }),

  searchValues: () => ({}),
};

export default recon;
