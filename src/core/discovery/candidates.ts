import type { Admission, HostSighting } from '../../model/discovery.ts';
import { type DomainName, parseDomainName, splitName } from '../../model/domain-name.ts';
import { Refusal } from '../../model/errors.ts';

/** All that one batch says of a name. */
export interface Candidate {
  domain: DomainName;
  /** The positions of its sightings. Empty for a subdomain, which only matters if a user has named it. */
  indexes: number[];
  firstSeen: number;
  lastSeen: number;
  /** The earliest of the sightings that say that they come from a certificate. */
  certifiedAt?: number;
  depth: number | null;
  subdomains: string[];
}

const WILDCARD = /^\s*(?:\*\.)+/;

/** Sorts sightings by the names that they tell of. A time that is missing or ahead of ours counts as now. */
export class Candidates {
  readonly byName = new Map<string, Candidate>();
  readonly invalid: Admission['refused'] = [];
  readonly #now: number;

  constructor(now: number) {
    this.#now = now;
  }

  add({ host, seenAt, isCertified, depth }: HostSighting, index: number): void {
    let seen: DomainName;
    try {
      seen = parseDomainName(host.replace(WILDCARD, ''));
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      this.invalid.push({ index, reason: 'invalid', message: error.message });
      return;
    }
    const given = seenAt?.getTime() ?? NaN;
    const time = given > 0 && given < this.#now ? given : this.#now;
    for (let domain = seen; ; domain = splitName(domain.name.slice(domain.name.indexOf('.') + 1))) {
      const candidate = this.#candidate(domain, time);
      if (isCertified && time === given)
        candidate.certifiedAt = Math.min(candidate.certifiedAt ?? time, time);
      if (domain !== seen) candidate.subdomains.push(seen.name);
      if (domain.parent !== null) continue;
      candidate.indexes.push(index);
      if (depth !== undefined) candidate.depth = Math.min(candidate.depth ?? depth, depth);
      return;
    }
  }

  #candidate(domain: DomainName, time: number): Candidate {
    let candidate = this.byName.get(domain.name);
    if (candidate === undefined) {
      candidate = { domain, indexes: [], firstSeen: time, lastSeen: time, depth: null, subdomains: [] };
      this.byName.set(domain.name, candidate);
    }
    candidate.firstSeen = Math.min(candidate.firstSeen, time);
    candidate.lastSeen = Math.max(candidate.lastSeen, time);
    return candidate;
  }
}
