import { rowWrite } from '../../core/finding.ts';
import { domainPageMetrics } from '../../datasources/tables/audits.ts';
import { desktopLoad, loadPage, partOf } from '../fetching/page-loads.ts';
import type { Scanner } from '../scanner.ts';

const screenshot: Scanner<'screenshot'> = {
  name: 'screenshot',
  description: 'Pictures the first screen of a page, on a desktop and on a phone.',
  lane: 'browser',
  needs: ['probe'],
  takesPages: true,
  floorHours: 168,
  untrackedHours: null,
  timeoutSeconds: 600,

  unavailable: ({ browser }) => browser.unavailable(),

  async run(visit) {
    const desktop = await visit.shared(desktopLoad);
    const { url } = desktop;
    const desktopFile = { name: visit.fileName('desktop.jpg'), bytes: partOf(desktop.screenshot) };
    const mobile = await loadPage(visit, url, 'MOBILE');
    const mobileFile = { name: visit.fileName('mobile.jpg'), bytes: partOf(mobile.screenshot) };
    const metrics = { screenshot_path: desktopFile.name };
    return {
      facts: {
        screenshot_url: url,
        desktop_screenshot_path: desktopFile.name,
        desktop_screenshot_complete: desktop.shortfall === null,
        mobile_screenshot_path: mobileFile.name,
        mobile_screenshot_complete: mobile.shortfall === null,
      },
      files: [desktopFile, mobileFile],
      rows: (_, at) =>
        visit.page === null
          ? [rowWrite(domainPageMetrics, { domain: visit.domain.name, url, scan_date: at }, metrics)]
          : [],
    };
  },

  changes: () => [],
  figures: () => ({}),
  searchValues: () => ({}),
};

export default screenshot;
