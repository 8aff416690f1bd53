import type { Reject } from '../../datasources/files/layout.ts';
import type { Source } from '../../datasources/files/text.ts';
import type { Viewer } from '../../model/account.ts';
import { tryParseDomainName } from '../../model/domain-name.ts';
import { quote, Refusal } from '../../model/errors.ts';
import { requireAdmin, requireWriter } from '../access.ts';
import type { Core } from '../core.ts';
import { MAX_NAMES_PER_CALL, type TrackRequest } from '../tracking.ts';
import { type Listed, readDomainList } from './domain-list.ts';

export interface DomainImport extends Omit<TrackRequest, 'names'> {
  column?: string | null;
  /** The id or email of a user who is to track the names. */
  trackFor?: string | null;
}

export interface ImportStep {
  added: number;
  known: number;
  rejects: Reject[];
}

type Parts = Pick<Core, 'discovery' | 'tracking' | 'accounts'>;

// Sorted names share their pages in the store's trees, which saves most of the writing.
const SORTED_LINES = 100_000;
const SORTED_CHARACTERS = 8_000_000;
const BATCH_LINES = 5000;

/** The file in long runs of lines. A fault in it comes after all that was read before it. */
async function* runsOf(batches: AsyncIterable<(Listed | Reject)[]>): AsyncGenerator<(Listed | Reject)[]> {
  let [run, characters]: [(Listed | Reject)[], number] = [[], 0];
  try {
    for await (const batch of batches) {
      for (const entry of batch) {
        run.push(entry);
        characters += 'host' in entry ? entry.host.length : 0;
      }
      if (run.length < SORTED_LINES && characters < SORTED_CHARACTERS) continue;
      yield run;
      [run, characters] = [[], 0];
    }
  } catch (error) {
    yield run;
    throw error;
  }
  yield run;
}

async function admit({ discovery }: Parts, lines: Listed[]): Promise<ImportStep> {
  const { admitted, repeats, refused } = await discovery.admit('import', lines);
  const rejects = refused.map(({ index, message }) => ({ line: lines[index]?.line ?? 0, problem: message }));
  return { added: admitted.length, known: repeats, rejects };
}

/** As the user's own `domainTrack` would: no rule applies, and a subdomain stays theirs. */
async function track(
  { tracking }: Parts,
  user: Viewer,
  request: DomainImport,
  lines: Listed[],
): Promise<ImportStep> {
  const names = lines.map(({ host }) => host.replace(/^\*\./, ''));
  const before = await tracking.getMany(
    user,
    names.flatMap((name) => tryParseDomainName(name)?.name ?? []),
  );
  const held = new Set(before.map((tracked) => tracked?.name));
  const { tracked, refusals } = await tracking.track(user, { ...request, names });
  const added = tracked.filter(({ name }) => !held.has(name)).length;
  const rejects = refusals.map(({ field, message }) => ({
    line: lines[Number(field?.at(-1))]?.line ?? 0,
    problem: message,
  }));
  return { added, known: lines.length - added - rejects.length, rejects };
}

async function trackerOf(
  { accounts }: Parts,
  { trackFor, refreshHours, group }: DomainImport,
): Promise<Viewer | null> {
  const field = ['input', 'trackFor'];
  if (typeof trackFor !== 'string') {
    if ((refreshHours ?? group ?? null) === null) return null;
    throw new Refusal('INVALID', 'A group or an interval needs a user to track the names for.', field);
  }
  const wanted = trackFor.trim();
  const user =
    wanted && (await (wanted.includes('@') ? accounts.findByEmail(wanted) : accounts.find(wanted)));
  if (!user) throw new Refusal('NOT_FOUND', `There is no user ${quote(trackFor)}.`, field);
  return { id: user.id, role: user.role, keyId: null, readOnly: false, group: null };
}

/** Stores a file's names, and yields as it goes. Each step is durable, and running it again is safe. */
export async function* importDomains(
  parts: Parts,
  viewer: Viewer,
  source: Source,
  request: DomainImport,
): AsyncGenerator<ImportStep> {
  requireWriter(viewer);
  requireAdmin(viewer);
  const user = await trackerOf(parts, request);
  const size = user ? MAX_NAMES_PER_CALL : BATCH_LINES;
  for await (const run of runsOf(readDomainList(source, request.column ?? null))) {
    const lines = run.filter((entry) => 'host' in entry);
    const rejects = run.filter((entry) => 'problem' in entry);
    // A user's limit must cut off the end of the file, not the end of the alphabet.
    if (!user) lines.sort((a, b) => (a.host < b.host ? -1 : 1));
    for (let start = 0; start < lines.length; start += size) {
      const full = await parts.discovery.whyDiskIsFull();
      if (full !== null) throw new Refusal('LIMIT_EXCEEDED', full);
      const batch = lines.slice(start, start + size);
      const step = await (user ? track(parts, user, request, batch) : admit(parts, batch));
      rejects.push(...step.rejects);
      yield { ...step, rejects: [] };
    }
    yield { added: 0, known: 0, rejects: rejects.sort((a, b) => a.line - b.line) };
  }
}
