import { setting } from '../setting.ts';
import { integer, list, type Parser, webUrl } from '../setting-types.ts';

const hostAndPort: Parser<{ host: string; port: number }> = (text) => {
  const [, bracketed, bare, port = '43'] = /^(?:\[([\da-f:.]+)\]|([\w.-]+))(?::(\d+))?$/i.exec(text) ?? [];
  const host = bracketed ?? bare;
  if (host === undefined || Number(port) < 1 || Number(port) > 65535) {
    throw new Error('a host with an optional port, such as whois.iana.org:43');
  }
  return { host: host.toLowerCase(), port: Number(port) };
};

const suffixAndUrl: Parser<[string, URL]> = (text) => {
  const [, suffix, url] = /^([a-z\d][a-z\d.-]*)=(.+)$/i.exec(text) ?? [];
  if (!suffix || !url) throw new Error('none, or a list such as de=https://rdap.denic.de/');
  return [suffix.toLowerCase(), webUrl(url)];
};

const serversBySuffix: Parser<Map<string, URL>> = (text) =>
  new Map(text === 'none' ? [] : list(suffixAndUrl)(text));

const UNLISTED_SERVERS = [
  'ch=https://rdap.nic.ch/',
  'co=https://rdap.registry.co/co/',
  'de=https://rdap.denic.de/',
  'io=https://rdap.identitydigital.services/rdap/',
];

// prettier-ignore
export const WHOIS_SETTINGS = {
  bootstrapUrl: setting('RDAP_BOOTSTRAP_URL', webUrl, 'https://data.iana.org/rdap/dns.json', "The list of each suffix's RDAP server."),
  unlistedServers: setting('RDAP_UNLISTED_SERVERS', serversBySuffix, UNLISTED_SERVERS.join(), 'RDAP servers for suffixes that the list lacks, as `suffix=URL`, or `none`.'),
  ianaServer: setting('WHOIS_IANA_SERVER', hostAndPort, 'whois.iana.org', "The server that names each suffix's WHOIS server, as `host` or `host:port`."),
  requestsPerMinute: setting('REGISTRY_REQUESTS_PER_MINUTE', integer(1, 1e6), '60', "The pace of each process's queries to one RDAP or WHOIS server."),
};
