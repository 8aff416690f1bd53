import type { Accounts } from '../accounts.ts';
import type { Files } from '../files.ts';
import type { Links } from '../links.ts';
import type { Ownership } from '../ownership.ts';
import type { Runner } from '../runner.ts';
import type { ScanLedger } from '../scan-ledger.ts';
import type { Scans } from '../scans.ts';
import type { Tracking } from '../tracking.ts';
import { AccountDeletion } from './deletion.ts';
import { AccountExport } from './export.ts';
import type { DataKeeper, DataParts } from './holdings.ts';
import { PageData } from './page-data.ts';
import { expectedTagData, ownershipData, scanData, subdomainData, trackingData } from './records.ts';

interface Parts extends DataParts {
  accounts: Accounts;
  keys: DataKeeper;
  toolResults: DataKeeper;
  files: Files;
  links: Links;
  ownership: Ownership;
  runner: Runner;
  ledger: ScanLedger;
  scans: Scans;
  tracking: Tracking;
}

export interface AccountData {
  accountExport: AccountExport;
  accountDeletion: AccountDeletion;
}

/** Export and deletion share one list of keepers, so that neither can miss what the other covers. */
export function createAccountData(parts: Parts): AccountData {
  const keepers = {
    apiKeys: parts.keys,
    trackedDomains: trackingData(parts),
    scans: scanData(parts),
    pages: new PageData(parts),
    expectedTags: expectedTagData(parts),
    ownership: ownershipData(parts),
    subdomains: subdomainData(parts),
    toolResults: parts.toolResults,
  };
  return {
    accountExport: new AccountExport({ ...parts, keepers }),
    accountDeletion: new AccountDeletion({
      ...parts,
      keepers,
      workGivers: [keepers.trackedDomains, keepers.scans],
      isBusy: (uid) => keepers.pages.isBusy(uid),
    }),
  };
}
