import { rowWrite } from '../../core/finding.ts';
import { domainPageMetrics } from '../../datasources/tables/audits.ts';
import { ScanFailure } from '../../model/outcome.ts';
import type { Scanner } from '../scanner.ts';
import { WebPageTestClient } from '../webpagetest/client.ts';
import { followTest } from '../webpagetest/follow-test.ts';

function notConfigured(): ScanFailure {
  return new ScanFailure('not-configured', 'Name a WebPageTest instance in BLUEFROG_WEBPAGETEST_URL.');
}

const webPageTest: Scanner<'webpagetest'> = {
  name: 'webpagetest',
  description: 'Has a WebPageTest instance load a page: load time, first byte, speed index and more.',
  lane: 'light',
  needs: ['probe'],
  takesPages: true,
  floorHours: 24,
  untrackedHours: null,
  // Of one visit, which submits or polls once.
  timeoutSeconds: 180,

  tuned: ({ webPageTest: { hours } }) => (hours === null ? { isOnRequest: true } : { floorHours: hours }),

  unavailable: ({ settings }) => (settings.webPageTest.url ? null : notConfigured()),

  async run(visit) {
    const base = visit.settings.webPageTest.url;
    if (base === null) throw notConfigured();
    const client = new WebPageTestClient(visit, base);
    const { id, url, metrics, json } = await followTest(visit, client);
    const { wpt_load_time_ms, wpt_ttfb_ms, wpt_speed_index } = metrics;
    const name = visit.fileName('result.json');
    return {
      facts: {
        ...metrics,
        wpt_url: url,
        wpt_test_id: id,
        wpt_result_url: client.resultPage(id),
        wpt_json_file: name,
      },
      files: [{ name, bytes: json }],
      rows: (_, at) => [
        rowWrite(
          domainPageMetrics,
          { domain: visit.domain.name, url, scan_date: at },
          { wpt_load_time_ms, wpt_ttfb_ms, wpt_speed_index },
        ),
      ],
    };
  },

  // Timings differ at every test.
  changes: () => [],

  figures: (facts) => ({
    WPT_LOAD_TIME_MS: facts.wpt_load_time_ms,
    WPT_TTFB_MS: facts.wpt_ttfb_ms,
    WPT_SPEED_INDEX_MS: facts.wpt_speed_index,
    WPT_LARGEST_CONTENTFUL_PAINT_MS: facts.wpt_largest_contentful_paint_ms,
    WPT_TRANSFER_BYTES: facts.wpt_bytes,
  }),

  searchValues: () => ({}),
};

export default webPageTest;
