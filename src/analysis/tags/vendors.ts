import type { TagRequestKind } from '../../model/tags.ts';
import { ADVERTISING_VENDORS } from './advertising-vendors.ts';
import { ANALYTICS_VENDORS } from './analytics-vendors.ts';
import { GOOGLE_VENDORS } from './google-vendors.ts';
import type { Hit, Vendor, WireRequest } from './wire.ts';

export const VENDORS: Vendor[] = [...GOOGLE_VENDORS, ...ADVERTISING_VENDORS, ...ANALYTICS_VENDORS];

export interface DecodedRequest {
  vendor: string;
  /** A `side` request is a copy of a hit, a cookie sync or the like: held back as hits are, but proof of nothing. */
  kind: TagRequestKind;
  tagId: string | null;
  hits: Hit[];
}

export interface TagRequest extends DecodedRequest {
  url: string;
  method: string;
  /** The other site whose frame sent it, such as a video player's. It is then no tag of this page. */
  embeddedBy: string | null;
  isFromMainFrame: boolean;
  /** How many documents the tab had shown by then. */
  load: number;
  answeredLocally: boolean;
}

export function vendorOf(key: string): Vendor | undefined {
  return VENDORS.find((vendor) => vendor.key === key);
}

/** A container loads other tags and sends no hits of its own. */
export function isContainer(key: string): boolean {
  return vendorOf(key)?.hits === undefined;
}

export function decodeScript(url: URL): DecodedRequest | null {
  for (const vendor of VENDORS) {
    const script = vendor.loader(url);
    if (script) return { vendor: vendor.key, kind: 'script', tagId: script.tagId, hits: [] };
  }
  return null;
}

/** Null for a request that is no tag's. */
export function decodeRequest(request: WireRequest): DecodedRequest | null {
  for (const vendor of VENDORS) {
    const hits = vendor.hits?.(request);
    if (hits)
      return {
        vendor: vendor.key,
        kind: hits.length > 0 ? 'hit' : 'side',
        tagId: hits[0]?.tagId ?? null,
        hits,
      };
  }
  return request.method === 'GET' ? decodeScript(request.url) : null;
}
