import { FIRST_ADMIN } from '../../src/core/accounts.ts';
import { domains } from '../../src/datasources/tables/discovery.ts';
import { ctEntry } from '../../testnet/ct-entries.ts';

/** A feed's status, with its counts by name. */
export async function feedStatus(app, name: string) {
  const status = (await app.core.jobs.list(FIRST_ADMIN)).find((job) => job.name === name);
  return { ...status, counts: Object.fromEntries(status.counts.map((count) => [count.name, count.value])) };
}

/** Those of the names that no source has brought. */
export async function undiscovered(app, names: string[]) {
  const rows = await app.store.getMany(
    domains,
    names.map((domain) => ({ domain })),
  );
  return names.filter((_, index) => !rows[index]?.source);
}

export function numberedNames(prefix: string, count: number) {
  return Array.from({ length: count }, (_, index) => `${prefix}-${String(index).padStart(5, '0')}.test`);
}

/** An entry for each name, all of one length. They are copies of two, since signing each would take seconds. */
export async function entriesFor(names: string[]) {
  const signed = [await ctEntry([names[0]]), await ctEntry([names[0]], { isPrecertificate: true })];
  return names.map((name, index) =>
    Object.fromEntries(
      Object.entries(signed[index % 2]).map(([form, bytes]) => [
        form,
        Buffer.from(bytes.toString('latin1').replaceAll(names[0], name), 'latin1'),
      ]),
    ),
  );
}
