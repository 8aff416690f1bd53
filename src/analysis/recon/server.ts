import type { Reply } from '../../model/reply.ts';
import type { Technology } from '../../model/technology.ts';
import { readHeaders } from '../response-headers.ts';
import { type Verdict, when } from './verdict.ts';

const PLATFORM_HEADERS = ['x-powered-by', 'x-aspnet-version', 'x-aspnetmvc-version', 'x-generator'];

/** Each matches a web server both as a Server header and as the rules name it. */
const WEB_SERVERS = [
  /^apache(?: http server)?$/i,
  /^(?:nginx|openresty|tengine)$/i,
  /^(?:microsoft-)?iis$/i,
  /^lighttpd$/i,
  /^caddy$/i,
  /^(?:open)?litespeed$/i,
];

function familyOf(name: string | null): RegExp | undefined {
  return WEB_SERVERS.find((pattern) => pattern.test(name ?? ''));
}

/** What the headers admit to, set against what was detected. */
export function judgeServer(
  page: Pick<Reply, 'url' | 'headers' | 'setCookies'>,
  technologies: Technology[],
): Verdict {
  const { headers } = page;
  const { serverType, serverVersion } = readHeaders(page);
  const claim = `server: ${headers.server}`;
  const claimed = familyOf(serverType);
  const others = technologies.filter(({ name }) => claimed && (familyOf(name) ?? claimed) !== claimed);
  return {
    found: {
      'server-version-disclosed': when(serverVersion !== null, claim),
      'platform-disclosed': PLATFORM_HEADERS.flatMap((name) =>
        when(Boolean(headers[name]), `${name}: ${headers[name]}`),
      ),
      'server-header-disagrees': others.map(
        ({ name, evidence }) => `${claim}, but ${name} was detected (${evidence.join('; ')})`,
      ),
    },
    details: [
      ...when(serverType !== null, claim),
      ...technologies.map(({ name, version }) => (version ? `${name} ${version}` : name)),
    ],
  };
}
