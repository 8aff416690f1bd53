import { rowWrite, type RowWrite } from '../../core/finding.ts';
import { isPublished, stands } from '../../core/ownership.ts';
import { ownershipProofs } from '../../datasources/tables/ownership.ts';
import type { Row } from '../../datasources/tables/table.ts';
import { ScanFailure } from '../../model/outcome.ts';
import { NEEDS_PROOF } from '../../model/recon.ts';
import type { Visit } from '../scanner.ts';
import { NotRun } from './conclusion.ts';

const PAGE_ROWS = 20;

export interface Licence {
  /** Why the active checks may not run; null when they may. */
  objection: NotRun | ScanFailure | null;
  /** Ends the proofs whose records have gone. */
  lapses: RowWrite[];
}

/** Looks in DNS again for every standing proof. Only one that is seen now licenses the active checks. */
export async function reviewProofs({ store, dns, domain, settings, signal }: Visit): Promise<Licence> {
  const lapses: RowWrite[] = [];
  let isProved = false;
  let doubt: ScanFailure | null = null;
  const review = async (proof: Row<typeof ownershipProofs>): Promise<void> => {
    if (!stands(proof)) return;
    const key = { domain: domain.name, uid: proof.uid };
    try {
      if (await isPublished(dns, domain.name, proof.secret, signal)) isProved = true;
      else lapses.push(rowWrite(ownershipProofs, key, { lapsed_verification: proof.verified_at }));
    } catch (error) {
      if (!(error instanceof ScanFailure)) throw error;
      // The failure's own words hold the record's name, which is one user's secret.
      doubt = new ScanFailure(error.code, 'DNS could not confirm the proof of ownership.');
    }
  };
  let page: Row<typeof ownershipProofs>[] = [];
  do {
    page = await store.range(
      ownershipProofs,
      { domain: domain.name },
      { limit: PAGE_ROWS, after: page.at(-1) },
    );
    await Promise.all(page.map(review));
  } while (page.length === PAGE_ROWS);

  if (!settings.recon.isActive)
    return { objection: new NotRun('The operator has not set BLUEFROG_RECON_ACTIVE.'), lapses };
  return { objection: isProved ? null : (doubt ?? new NotRun(NEEDS_PROOF)), lapses };
}
