import { isSuccess, type Reply } from '../../model/reply.ts';
import { decodeText } from '../decode-text.ts';
import { glanceAt } from '../glance.ts';

export type PathReply = Pick<Reply, 'url' | 'status' | 'headers' | 'body'>;

export type PathKind = 'absent' | 'protected' | 'page' | 'listing' | 'repository' | 'challenge' | 'unclear';

const SAME_PAGE = 0.85;
const GIT_HEAD = /^(?:ref: refs\/|[0-9a-f]{40,64}\s*$)/;
const LISTING = /<title>\s{0,20}(?:Index of|Directory listing for) \/|\[To Parent Directory\]/i;

function textOf({ body, headers }: PathReply): string {
  return decodeText(body, headers['content-type']);
}

/** Leaves out what differs between two showings of one page: the echoed paths, times and tokens. */
function wordsOf(reply: PathReply, echoed: string[]): Set<string> {
  const words =
    textOf(reply)
      .toLowerCase()
      .match(/[\p{L}\p{N}]+/gu) ?? [];
  return new Set(words.filter((word) => !/\d/.test(word) && !echoed.includes(word)));
}

function isSamePage(a: PathReply, b: PathReply): boolean {
  const echoed = [a, b].flatMap(({ url }) => new URL(url).pathname.split('/'));
  const [first, second] = [wordsOf(a, echoed), wordsOf(b, echoed)];
  const shared = [...first].filter((word) => second.has(word)).length;
  return shared >= SAME_PAGE * (first.size + second.size - shared);
}

/** What a reply says of its path, given the replies to two paths that cannot exist. */
export function kindOfPath(reply: PathReply, decoys: [PathReply, PathReply]): PathKind {
  const { challenge, refreshTo } = glanceAt(reply);
  if (challenge) return 'challenge';
  if (reply.status === 401 || reply.status === 403)
    return decoys.some(({ status }) => status === reply.status) ? 'absent' : 'protected';
  if (!isSuccess(reply) || refreshTo !== null || reply.body.length === 0) return 'absent';
  if (reply.url.endsWith('/.git/HEAD')) return GIT_HEAD.test(textOf(reply)) ? 'repository' : 'absent';
  const softPages = decoys.filter(isSuccess);
  if (softPages.some((decoy) => isSamePage(reply, decoy))) return 'absent';
  if (LISTING.test(textOf(reply))) return 'listing';
  // Where two pages that do not exist differ, a third that differs proves nothing.
  return softPages.length > 0 && !isSamePage(...decoys) ? 'unclear' : 'page';
}
