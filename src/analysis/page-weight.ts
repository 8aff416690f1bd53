import { getDomain } from 'tldts';
import type { PageWeight, Transfer, TransferGroup } from '../model/carbon.ts';

export const MAX_WATERFALL = 500;
const MAX_URL_LENGTH = 300;

function siteOf(url: string): string {
  const host = URL.parse(url)?.hostname ?? '';
  return getDomain(host, { allowPrivateDomains: true }) ?? host;
}

const heaviestFirst = (a: { transferBytes: number }, b: { transferBytes: number }): number =>
  b.transferBytes - a.transferBytes;

/** `pageUrls` are the URL asked for and the one it led to: their sites are the first party. */
export function weighPage(transfers: readonly Transfer[], pageUrls: readonly string[]): PageWeight {
  const ownSites = new Set(pageUrls.map(siteOf));
  const groups = new Map<string, TransferGroup>();
  for (const { url, resourceType, transferBytes } of transfers) {
    const party = ownSites.has(siteOf(url)) ? 'FIRST' : 'THIRD';
    const key = `${party} ${resourceType}`;
    const group = groups.get(key) ?? { resourceType, party, requestCount: 0, transferBytes: 0 };
    group.requestCount += 1;
    group.transferBytes += transferBytes;
    groups.set(key, group);
  }
  return {
    transferBytes: transfers.reduce((sum, { transferBytes }) => sum + transferBytes, 0),
    requestCount: transfers.length,
    breakdown: [...groups.values()].sort(heaviestFirst),
    waterfall: transfers
      .toSorted(heaviestFirst)
      .slice(0, MAX_WATERFALL)
      .sort((a, b) => a.startMs - b.startMs)
      .map((transfer) => ({ ...transfer, url: transfer.url.slice(0, MAX_URL_LENGTH) })),
  };
}
