import { tidy, webUrl } from '../tidy.ts';
import { readDate } from './dates.ts';
import {
  hostName,
  ianaId,
  MAX_REGISTRAR_LENGTH,
  nameServerList,
  type RegistrationRecord,
  statusList,
} from './record.ts';

type Json = Record<string, unknown>;

const isText = (value: unknown): value is string => typeof value === 'string';
const isObject = (value: unknown): value is Json => typeof value === 'object' && value !== null;
const listOf = (value: unknown): unknown[] => (Array.isArray(value) ? value : []);
const objectsOf = (value: unknown): Json[] => listOf(value).filter(isObject);
const lowered = (value: unknown): string => (isText(value) ? value.toLowerCase() : '');

function parse(text: string): Json {
  try {
    const value: unknown = JSON.parse(text);
    return isObject(value) ? value : {};
  } catch {
    return {};
  }
}

/** Each suffix's base URL in a bootstrap file (RFC 9224), https where offered. Null if it names none. */
export function readBootstrap(text: string): Map<string, URL> | null {
  const servers = new Map<string, URL>();
  for (const [suffixes, bases] of listOf(parse(text).services).map(listOf)) {
    const urls = listOf(bases).flatMap((base) => (isText(base) ? (webUrl(base) ?? []) : []));
    const url = urls.find(({ protocol }) => protocol === 'https:') ?? urls[0];
    if (url) for (const suffix of listOf(suffixes).filter(isText)) servers.set(suffix.toLowerCase(), url);
  }
  return servers.size > 0 ? servers : null;
}

function nameOf(registrar: Json): string | null {
  const rows = listOf(listOf(registrar.vcardArray)[1]).map(listOf);
  const values = ['fn', 'org'].flatMap((property) => rows.find(([name]) => name === property)?.[3]);
  const names = [...values, registrar.handle].filter(isText).map((name) => tidy(name, MAX_REGISTRAR_LENGTH));
  // A handle that is only a number names nobody.
  return names.find((name) => name !== null && !/^\d+$/.test(name)) ?? null;
}

function referralOf(domain: Json): string | null {
  const isRecord = ({ rel, href }: Json): boolean => rel === 'related' && lowered(href).includes('/domain/');
  const href = objectsOf(domain.links).find(isRecord)?.href;
  return isText(href) ? (webUrl(href)?.href ?? null) : null;
}

/** Whether the body of a 404 is a registry's denial. A web page, or another error, is from something in its way. */
export function isRdapDenial(text: string, contentType = ''): boolean {
  const { errorCode = 404, objectClassName } = parse(text);
  const isWebPage =
    text.trimStart().startsWith('<') || (/html/i.test(contentType) && /^\s*[^\s{]/.test(text));
  return !isWebPage && Number(errorCode) === 404 && lowered(objectClassName) !== 'domain';
}

/** Reads an RDAP reply (RFC 9083). Null unless it is a record of `name`. */
export function readRdap(text: string, name: string): RegistrationRecord | null {
  const domain = parse(text);
  const names = [domain.ldhName, domain.unicodeName].filter(isText).map(hostName);
  const isDomain = lowered(domain.objectClassName) === 'domain';
  if (domain.errorCode !== undefined || (domain.objectClassName !== undefined && !isDomain)) return null;
  if (names.length > 0 ? !names.includes(name) : !isDomain) return null;

  const date = (action: string): Date | null => {
    const event = objectsOf(domain.events).find(({ eventAction }) => lowered(eventAction) === action);
    return isText(event?.eventDate) ? readDate(event.eventDate) : null;
  };
  const isRegistrar = ({ roles }: Json): boolean => [roles].flat().map(lowered).includes('registrar');
  const registrar = objectsOf(domain.entities).find(isRegistrar) ?? {};
  const id = objectsOf(registrar.publicIds).find(({ type }) => lowered(type).includes('iana'))?.identifier;
  const hosts = objectsOf(domain.nameservers ?? domain.nameServers).map(
    (server) => server.ldhName ?? server.unicodeName,
  );
  return {
    registrar: nameOf(registrar),
    registrarIanaId: ianaId(isText(id) || typeof id === 'number' ? String(id) : undefined),
    registeredAt: date('registration'),
    changedAt: date('last changed'),
    expiresAt: date('expiration'),
    registrarExpiresAt: date('registrar expiration'),
    statuses: statusList([domain.status].flat().filter(isText)),
    nameServers: nameServerList(hosts.filter(isText)),
    referral: referralOf(domain),
  };
}
