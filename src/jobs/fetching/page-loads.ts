import { siblingModule } from '../../datasources/threads.ts';
import type { Device } from '../../model/findings.ts';
import { ScanFailure } from '../../model/outcome.ts';
import type { LoadOrder, PageLoad, Part } from '../browser-tasks/page-load.ts';
import type { Visit } from '../scanner.ts';
import type { Probes } from '../tech/matching.ts';
import { MATCHING, rethrowRuleFailure } from '../tech/rule-access.ts';
import { auditUrl } from './audit-url.ts';

/** For starting the browser, and for reading the page once it has loaded. */
const EXTRA_SECONDS = 90;

export function loadPage(
  { browser, settings, signal }: Visit,
  url: string,
  device: Device,
  probes: Probes | null = null,
): Promise<PageLoad> {
  const loadSeconds = settings.browser.pageLoadSeconds;
  return browser.run<LoadOrder, PageLoad>({
    entry: siblingModule(import.meta.url, '../browser-tasks/page-load'),
    input: { url, device, userAgent: settings.userAgent, loadSeconds, probes },
    timeoutSeconds: loadSeconds + EXTRA_SECONDS,
    signal,
  });
}

/** Use through `visit.shared(techProbes)`. */
export function techProbes({ analysis, settings, signal }: Visit): Promise<Probes> {
  return analysis.run(signal, MATCHING, 'probes', settings.tech.rulesDir).catch(rethrowRuleFailure);
}

/** Use through `visit.shared(desktopLoad)`: a first visit that touches nothing. */
export async function desktopLoad(visit: Visit): Promise<PageLoad> {
  const url = await auditUrl(visit);
  // Only `tech-browser` needs the rules, and it reports their failure itself.
  const probes = visit.page === null ? await visit.shared(techProbes).catch(() => null) : null;
  return loadPage(visit, url, 'DESKTOP', probes);
}

/** Throws why that part of a load could not be read. */
export function partOf<T>(part: Part<T> | null): T {
  if (part === null) throw new Error('That part of the load was not ordered');
  if ('trouble' in part) throw new ScanFailure(part.trouble.code, part.trouble.message);
  return part.value;
}
