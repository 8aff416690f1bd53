import { carbonColumns } from './carbon.ts';
import { crawlColumns } from './crawl.ts';
import { lighthouseColumns } from './lighthouse.ts';
import { screenshotColumns } from './screenshot.ts';
import { tagsColumns } from './tags.ts';
import { webPageTestColumns } from './webpagetest.ts';

/** Shared by `domains_processed`, `page_facts` and `audit_snapshots`. */
export const auditColumns = {
  ...lighthouseColumns,
  ...tagsColumns,
  ...carbonColumns,
  ...screenshotColumns,
  ...crawlColumns,
  ...webPageTestColumns,
};
