// Runs in a process of its own: Lighthouse is large, stalls the event loop, and cannot run twice at once.
import lighthouse, { type Config, defaultConfig, desktopConfig, type Flags } from 'lighthouse';
import { userAgents } from 'lighthouse/core/config/constants.js';
import type { Browser } from 'puppeteer-core';
import {
  type DeviceAudit,
  lighthouseFailure,
  readReport,
  reportFailure,
} from '../../analysis/lighthouse-report.ts';
import { serveBrowserTask } from '../../datasources/net/browser/serve-task.ts';
import { untilAborted } from '../../model/abort.ts';
import { codeOf, messageOf } from '../../model/errors.ts';
import type { Device } from '../../model/findings.ts';
import { watchPage } from './page-watch.ts';

export interface AuditOrder {
  url: string;
  device: Device;
  userAgent: string;
  /** How long the page may stay blank. */
  paintSeconds: number;
}

export interface AuditOutput extends DeviceAudit {
  html: Uint8Array;
}

const PRESETS: Record<Device, { config: Config; browserAgent: string }> = {
  MOBILE: { config: defaultConfig, browserAgent: userAgents.mobile },
  DESKTOP: { config: desktopConfig, browserAgent: userAgents.desktop },
};

async function audit(
  browser: Browser,
  { url, device, userAgent, paintSeconds }: AuditOrder,
): Promise<AuditOutput> {
  const { config, browserAgent } = PRESETS[device];
  const flags: Flags = {
    logLevel: 'silent',
    output: 'html',
    onlyCategories: ['performance', 'accessibility', 'best-practices', 'seo'],
    disableFullPageScreenshot: true,
    maxWaitForFcp: paintSeconds * 1000,
    // Sites choose their layout by the preset's part, and their owners know us by ours.
    emulatedUserAgent: `${browserAgent} ${userAgent.replace(/^Mozilla\/5\.0 /, '')}`,
  };
  const page = await browser.newPage();
  const watch = watchPage(page);
  const run = lighthouse(url, flags, config, page).catch((error: unknown) => {
    throw lighthouseFailure(url, codeOf(error) ?? 'UNKNOWN_ERROR', messageOf(error));
  });
  const result = await untilAborted(run, watch.refused);
  if (result === undefined) throw new Error('Lighthouse gave no report');
  const failure = reportFailure(result.lhr, url, watch.hasLoaded);
  if (failure) throw failure;
  return { ...readReport(result.lhr), html: Buffer.from(String(result.report)) };
}

serveBrowserTask(audit);
