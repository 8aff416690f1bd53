import { CommitPath } from '../../src/core/commit.ts';
import { fileName } from '../../src/core/files.ts';
import { rowWrite } from '../../src/core/finding.ts';
import { Updates } from '../../src/core/updates.ts';
import { emptyValue } from '../../src/datasources/store/values.ts';
import { domainPageMetrics } from '../../src/datasources/tables/audits.ts';
import { domainsProcessed } from '../../src/datasources/tables/domains-processed.ts';
import { columnsOwnedBy } from '../../src/datasources/tables/table.ts';
import lighthouse from '../../src/jobs/scanners/lighthouse.ts';
import { Versions } from '../../src/model/clock.ts';
import { ScanFailure } from '../../src/model/outcome.ts';
import { targetOf } from '../../src/model/target.ts';
import type { World } from './world.ts';

/** Commits a Lighthouse result as of now, without the browser that would take seconds. A null score is a failed run. */
export async function commitAudit({ app, clock }: World, targetId: string, score: number | null) {
  const versions = new Versions(clock);
  const [target, startedAt] = [targetOf(targetId), new Date(clock.now())];
  const url = target.page ?? `https://${targetId}/`;
  const report = fileName(target, 'lighthouse', startedAt, 'mobile.html');
  const blank = columnsOwnedBy(domainsProcessed, 'lighthouse').map((column) => [column, null]);
  const finding = {
    facts: { ...Object.fromEntries(blank), lighthouse_url: url, mobile_performance_score: score },
    files: [{ name: report, bytes: Buffer.from(`<p>Scored ${score}`) }],
    rows: (_, at) => [
      rowWrite(
        domainPageMetrics,
        { domain: target.domain.name, url, scan_date: at },
        { mobile_performance_score: score },
      ),
    ],
  };
  await new CommitPath({ store: app.store, clock, versions, updates: new Updates() }).commit(
    { target, startedAt, nextVersion: () => versions.next() },
    lighthouse,
    score === null ? new ScanFailure('timeout', 'Too slow.') : finding,
  );
  return report;
}

/** What a browser scanner would commit, without the seconds that a browser takes. */
export function commitFacts({ app, clock }: World, targetId: string, scanner, facts: object) {
  const versions = new Versions(clock);
  const blank = columnsOwnedBy(domainsProcessed, scanner.name).map((name) => [
    name,
    emptyValue(domainsProcessed.types[name]),
  ]);
  return new CommitPath({ store: app.store, clock, versions, updates: new Updates() }).commit(
    { target: targetOf(targetId), startedAt: new Date(clock.now()), nextVersion: () => versions.next() },
    scanner,
    { facts: { ...Object.fromEntries(blank), ...facts } },
  );
}
