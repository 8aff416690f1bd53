import * as alerts from './alerts.ts';
import * as accounts from './accounts.ts';
import { analyticsTagHealth, carbonAudits, domainPageMetrics, miscToolResults } from './audits.ts';
import { backgroundJobs } from './background-jobs.ts';
import { blobChunks, blobs } from './blobs.ts';
import * as crawl from './crawl.ts';
import * as listings from './businesses.ts';
import { businesses, certstreamDomains, dnsRecords, domains, domainVariations } from './discovery.ts';
import { domainsProcessed } from './domains-processed.ts';
import { expectedTags } from './expected-tags.ts';
import * as history from './history.ts';
import { hunterLinks } from './hunter.ts';
import * as intake from './intake.ts';
import * as ownership from './ownership.ts';
import * as pages from './pages.ts';
import * as plans from './plans.ts';
import * as profiles from './profiles.ts';
import * as results from './results.ts';
import { processes } from './processes.ts';
import { secrets } from './secrets.ts';
import * as shortlists from './shortlists.ts';
import type { Table } from './table.ts';
import * as toolResults from './tool-results.ts';
import * as work from './work.ts';

/** Raise this with any change to the tables, so that an older release refuses the newer data. */
export const FORMAT_VERSION = 1;

export const TABLES: readonly Table[] = [
  domains,
  domainVariations,
  certstreamDomains,
  domainsProcessed,
  domainPageMetrics,
  analyticsTagHealth,
  carbonAudits,
  miscToolResults,
  businesses,
  dnsRecords,
  expectedTags,
  secrets,
  backgroundJobs,
  processes,
  hunterLinks,
  ...Object.values(alerts),
  ...Object.values(accounts),
  ...Object.values(crawl),
  ...Object.values(toolResults),
  ...Object.values(listings),
  ...Object.values(history),
  ...Object.values(intake),
  ...Object.values(pages),
  ...Object.values(results),
  ...Object.values(shortlists),
  ...Object.values(work),
  ...Object.values(plans),
  ...Object.values(profiles),
  ...Object.values(ownership),
].toSorted((a, b) => (a.name < b.name ? -1 : 1));

/** SQLite keeps blobs as files, so only Cassandra has these. */
export const BLOB_TABLES: readonly Table[] = [blobs, blobChunks];
