import { absentIds, unexpectedIds } from '../analysis/tags/expected-ids.ts';
import type { Store } from '../datasources/store/store.ts';
import { expectedTags } from '../datasources/tables/expected-tags.ts';
import type { Viewer } from '../model/account.ts';
import type { Versions } from '../model/clock.ts';
import { parseDomainName } from '../model/domain-name.ts';
import { quote, Refusal } from '../model/errors.ts';
import type { TagProblem, TagVerdicts } from '../model/tags.ts';
import { targetOf } from '../model/target.ts';
import { requireWriter } from './access.ts';
import { noteHolding } from './account-data/holdings.ts';
import type { Tracking } from './tracking.ts';

const MAX_IDS = 100;
const TAG_ID = /^[\w.:-]{1,100}$/;

interface Parts {
  store: Store;
  versions: Versions;
  tracking: Tracking;
}

/** A stored audit of a domain or page. */
export interface AuditedTags {
  targetId: string;
  verdicts: TagVerdicts;
}

function cleanIds(pasted: string[]): string[] {
  if (pasted.length > MAX_IDS)
    throw new Refusal('LIMIT_EXCEEDED', `A domain takes up to ${MAX_IDS} tag ids, not ${pasted.length}.`, [
      'tagIds',
    ]);
  const ids = pasted.map((text, index) => {
    if (TAG_ID.test(text.trim())) return text.trim();
    const message = `${quote(text)} is not a tag id. Give one id for each item, such as G-AB12CD34EF.`;
    throw new Refusal('INVALID', message, ['tagIds', String(index)]);
  });
  return [...new Map(ids.map((id) => [id.toLowerCase(), id])).values()];
}

/** The tag ids that each user expects on a domain. Private, so the problems that follow are worked out on reading. */
export class ExpectedTags {
  readonly #parts: Parts;

  constructor(parts: Parts) {
    this.#parts = parts;
  }

  /** Empty where the viewer expects nothing. A key confined to a group sees only that group's. */
  async getMany(viewer: Viewer, names: readonly string[]): Promise<string[][]> {
    const { store, tracking } = this.#parts;
    const [rows, inGroup] = await Promise.all([
      store.getMany(
        expectedTags,
        names.map((domain) => ({ uid: viewer.id, domain })),
      ),
      viewer.group === null ? null : tracking.getMany(viewer, names),
    ]);
    return rows.map((row, index) => (inGroup?.[index] === null ? [] : (row?.tag_ids ?? [])));
  }

  /** Replaces the list. An empty one ends the comparison. */
  async set(viewer: Viewer, pastedDomain: string, pastedIds: string[]): Promise<string[]> {
    requireWriter(viewer);
    const { store, versions } = this.#parts;
    const key = { uid: viewer.id, domain: parseDomainName(pastedDomain, ['domain']).name };
    const ids = cleanIds(pastedIds);
    await noteHolding(this.#parts, key.uid, 'expected-tags', key.domain);
    if (ids.length === 0) await store.delete(expectedTags, key, versions.next());
    else await store.patch(expectedTags, key, { tag_ids: ids }, { version: versions.next() });
    return ids;
  }

  /** Each audit's problems as this viewer sees them, in one read however many there are. */
  async problems(viewer: Viewer, audits: readonly AuditedTags[]): Promise<TagProblem[][]> {
    const cases = audits.map(({ targetId, verdicts }) => {
      const { domain, page } = targetOf(targetId);
      // A page on a subdomain without a list of its own goes by its parent's.
      const names = page !== null && domain.parent ? [domain.name, domain.parent] : [domain.name];
      return { names, isSite: page === null, ...verdicts };
    });
    const names = [...new Set(cases.flatMap((one) => one.names))];
    const lists = new Map((await this.getMany(viewer, names)).map((ids, index) => [names[index], ids]));
    return cases.map(({ names: own, isSite, tags, problems, url, doubt }) => {
      const expected = own.map((name) => lists.get(name)).find((ids) => ids?.length) ?? [];
      const absent = isSite && doubt === null ? absentIds(tags, expected, url) : [];
      return [...unexpectedIds(tags, expected), ...absent, ...problems];
    });
  }
}
