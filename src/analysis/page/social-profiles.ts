import { MAX_CONTACTS } from '../../model/contacts.ts';
import { firstDistinct } from '../tidy.ts';

const ALIASES = new Map([
  ['fb.com', 'facebook.com'],
  ['threads.net', 'threads.com'],
]);

const MICROBLOG = /^\/(?!(?:share|intent|home|search|hashtag|i|login|privacy|tos)\b)@?\w{1,15}(?=\/?$)/i;

/** For each network, the part of a path that names a profile. Share buttons and single posts do not match. */
const PROFILE_PATHS = new Map([
  ['linkedin.com', /^\/(?:company|in|school|showcase)\/[^/]+/i],
  [
    'facebook.com',
    /^\/(?:(?:pages|people)\/[^/]+\/\w+|(?:groups|p)\/[^/]+|profile\.php$|(?!(?:sharer?|dialog|plugins|tr|login|policy|policies|privacy|help|watch|events|hashtag)(?:\/|$)|[^/]*\.php)[^/]+(?=\/?$|\/about))/i,
  ],
  ['instagram.com', /^\/(?!(?:p|reels?|explore|accounts|stories|share)(?:\/|$))[\w.]+(?=\/?$)/i],
  ['twitter.com', MICROBLOG],
  ['x.com', MICROBLOG],
  ['youtube.com', /^\/(?:@|(?:channel|c|user)\/)[^/]+/i],
  ['tiktok.com', /^\/@[^/]+(?=\/?$)/],
  ['threads.com', /^\/@[^/]+(?=\/?$)/],
  ['pinterest.com', /^\/(?!pin\/?$)\w+(?=\/?$)/i],
  ['xing.com', /^\/(?:profile|pages|companies)\/[^/]+/i],
  ['github.com', /^\/[\w-]+(?=\/?$)/],
  ['bsky.app', /^\/profile\/[^/]+(?=\/?$)/],
  ['t.me', /^\/(?!share\b)\w+(?=\/?$)/],
]);

const WITHOUT_WWW = new Set(['twitter.com', 'x.com', 'github.com', 'bsky.app', 't.me']);
const MAX_LENGTH = 300;

function profileOf({ hostname, pathname, search }: URL): string | null {
  const written = hostname.replace(/^(?:www|m|mobile|web|[a-z]{2}(?:-[a-z]{2})?)\.(?=.+\.)/, '');
  const network = ALIASES.get(written) ?? written;
  const path = PROFILE_PATHS.get(network)?.exec(pathname)?.[0];
  if (path === undefined || path.length > MAX_LENGTH) return null;
  const origin = `https://${WITHOUT_WWW.has(network) ? '' : 'www.'}${network}`;
  if (path !== '/profile.php') return origin + path;
  const id = /[?&](id=\d{1,20})/.exec(search)?.[1];
  return id ? `${origin}${path}?${id}` : null;
}

/** Profile URLs on https, without tracking queries or sub-pages. */
export function socialProfilesOf(urls: URL[]): string[] {
  return firstDistinct(urls.values().map(profileOf), MAX_CONTACTS.profiles);
}
