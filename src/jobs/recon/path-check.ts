import { randomBytes } from 'node:crypto';
import type * as PathReplies from '../../analysis/recon/path-replies.ts';
import type { PathKind, PathReply } from '../../analysis/recon/path-replies.ts';
import { HttpSession } from '../../datasources/net/http-session.ts';
import { ScanFailure } from '../../model/outcome.ts';
import { threadModule } from '../analysis-pool.ts';
import { homePage, reach, variationsOf } from '../fetching/reach.ts';
import type { Visit } from '../scanner.ts';
import type { Conclusion } from './conclusion.ts';
import { requireAnswer } from './page-checks.ts';

const PATH_REPLIES = threadModule<typeof PathReplies>(import.meta.url, '../../analysis/recon/path-replies');

const SIGN_IN_PATHS = ['/admin/', '/login/'];
const PRIVATE_PATHS = ['/backup/', '/test/', '/config/', '/private/', '/data/', '/uploads/', '/secret/'];
const PATHS = [...SIGN_IN_PATHS, ...PRIVATE_PATHS, '/.git/HEAD'];
const MAX_BYTES = 64 * 1024;

/** The last of the proved name's four origins on the way to the home page. The proof covers no other. */
async function ownOrigin(visit: Visit): Promise<string> {
  const { best } = await visit.shared(reach);
  const own = variationsOf(visit.domain).map(({ url }) => new URL(url).origin);
  const way = best.hops.map(({ location }) => new URL(location).origin);
  const origin = way.findLast((step) => own.includes(step)) ?? new URL(best.url).origin;
  // The state of a site that this one redirects to does not matter.
  if (origin === (way.at(-1) ?? origin)) await homePage(visit);
  return origin;
}

/** The only redirect that is followed is one that drops the path's last slash. */
async function ask(http: HttpSession, url: string, signal: AbortSignal): Promise<PathReply> {
  const { status, headers, body, truncated } = await http.get(new URL(url), { signal, maxBytes: MAX_BYTES });
  const target = status >= 300 && status < 400 && URL.parse(headers.location ?? '', url)?.href;
  if (target && url.endsWith('/') && target === url.slice(0, -1)) return ask(http, target, signal);
  requireAnswer(url, status);
  if (truncated && truncated.code !== 'too-large')
    throw new ScanFailure(truncated.code, `${url}: ${truncated.message}`);
  return { url, status, headers, body: new Uint8Array(body) };
}

async function survey(
  visit: Visit,
  http: HttpSession,
  origin: string,
): Promise<Map<string, PathKind | ScanFailure>> {
  const { signal, analysis } = visit;
  const decoy = (): Promise<PathReply> => ask(http, `${origin}/${randomBytes(8).toString('hex')}/`, signal);
  const decoys: [PathReply, PathReply] = [await decoy(), await decoy()];
  const kinds = new Map<string, PathKind | ScanFailure>();
  for (const path of PATHS) {
    try {
      const reply = await ask(http, origin + path, signal);
      kinds.set(path, await analysis.run(signal, PATH_REPLIES, 'kindOfPath', reply, decoys));
    } catch (error) {
      // One broken path must not hide the others.
      if (!(error instanceof ScanFailure) || error.code !== 'http-error') throw error;
      kinds.set(path, error);
    }
    if (kinds.get(path) === 'challenge')
      throw new ScanFailure('bot-challenge', `${origin}${path} answers with a bot challenge.`);
  }
  return kinds;
}

/** Only each path's kind leaves here: nothing that was fetched is kept. */
export async function checkPaths(visit: Visit): Promise<Conclusion> {
  const origin = await ownOrigin(visit);
  const http = new HttpSession(visit);
  const kinds = await survey(visit, http, origin).finally(() => http.close());
  const having = (wanted: PathKind[], paths = PATHS): string[] =>
    paths.filter((path) => wanted.some((kind) => kinds.get(path) === kind));
  const urls = (kind: PathKind, paths?: string[]): string[] =>
    having([kind], paths).map((path) => origin + path);
  const verdict = {
    found: {
      'path-git-exposed': urls('repository'),
      'path-listing': urls('listing'),
      'path-sensitive': urls('page', PRIVATE_PATHS),
      'path-sign-in': urls('page', SIGN_IN_PATHS),
    },
    details: [...kinds].map(([path, kind]) => `${path} ${kind instanceof ScanFailure ? 'error' : kind}`),
  };
  const doubt =
    having(['unclear']).length > 0
      ? new ScanFailure(
          'http-malformed',
          `${origin} shows a different page for each path that does not exist.`,
        )
      : kinds.values().find((kind) => kind instanceof ScanFailure);
  if (doubt)
    return {
      ...verdict,
      doubt,
      unjudged: ['path-git-exposed', 'path-listing', 'path-sensitive', 'path-sign-in'],
    };
  return { ...verdict, columns: { directory_scan: having(['page', 'listing', 'repository']).join() } };
}
