import { auditRecord } from '../../core/audit-record.ts';
import type { RowWrite } from '../../core/finding.ts';
import { getRow } from '../../datasources/store/rows.ts';
import { emptyValue } from '../../datasources/store/values.ts';
import { domainsProcessed, factsKey, FOUND_AT } from '../../datasources/tables/domains-processed.ts';
import { domainChecks } from '../../datasources/tables/results.ts';
import { columnsOwnedBy, typeOf } from '../../datasources/tables/table.ts';
import type { Version } from '../../model/clock.ts';
import type { DomainName } from '../../model/domain-name.ts';
import { rebuildProjection, versionBetweenScans } from '../maintenance/projection/rebuild.ts';
import type { Cargo, Section } from './cargo.ts';
import type { Destination } from './destination.ts';

/** Milliseconds read as microseconds lie in 1970: such a write loses to any of ours, and beats an older import. */
export function importVersion(at?: Date): Version {
  return at?.getTime() ?? 1;
}

export async function storeRows({ store }: Destination, rows: RowWrite[], at?: Date): Promise<void> {
  for (const { table, key, values } of rows)
    await store.patch(table, key as never, values, { version: importVersion(at) });
}

/** All of the scanner's columns, so that nothing of an older section stays. */
function wholeFacts({ owner, at, facts }: Section): object {
  const blanks = columnsOwnedBy(domainsProcessed, owner).map((column) => [
    column,
    emptyValue(typeOf(domainsProcessed, column)),
  ]);
  return { ...(Object.fromEntries(blanks) as object), ...facts, [FOUND_AT[owner]]: at };
}

async function storeAudit(
  into: Destination,
  target: string,
  section: Section,
  rows: RowWrite[],
): Promise<void> {
  const { owner: scanner, at } = section;
  const facts = wholeFacts(section);
  const figures = into.scanners.find(({ name }) => name === scanner)?.figures?.(facts as never);
  if (figures)
    await storeRows(into, auditRecord({ target, scanner, at, facts, figures, files: [], rows }), at);
}

/** False when our own scanner has a result, which always stays. */
async function storeSection({ store }: Destination, domain: DomainName, section: Section): Promise<boolean> {
  const { owner, at } = section;
  const [key, checkKey] = [factsKey(domain), { domain: domain.name, scanner: owner }];
  const [stored, check] = await Promise.all([
    getRow(store, domainsProcessed, key, [FOUND_AT[owner]]),
    getRow(store, domainChecks, checkKey, ['succeeded_at', 'is_imported']),
  ]);
  const heldAt = stored?.[FOUND_AT[owner]];
  if (check?.succeeded_at || (heldAt && !check?.is_imported)) return false;
  if (heldAt && heldAt >= at) return true;
  const options = { version: importVersion(at) };
  await store.patch(domainChecks, checkKey, { is_imported: true }, options);
  await store.patch(domainsProcessed, key, wholeFacts(section), options);
  return true;
}

/** Stores one domain's sections, and resolves to the scanners whose own results stayed instead. */
export async function storeFacts(into: Destination, domain: DomainName, cargoes: Cargo[]): Promise<string[]> {
  const kept: string[] = [];
  let isSearchStale = false;
  for (const { sections = [], rows = [] } of cargoes)
    await Promise.all(
      sections.map(async (section) => {
        await storeAudit(into, domain.name, section, rows);
        if (await storeSection(into, domain, section)) isSearchStale = true;
        else kept.push(section.owner);
      }),
    );
  if (isSearchStale)
    await rebuildProjection(into, into.scanners, domain, await versionBetweenScans(into, domain));
  return kept;
}
