import { tidy } from '../tidy.ts';
import { type DateOrder, orderShownBy, readDate } from './dates.ts';
import {
  hostName,
  ianaId,
  MAX_REGISTRAR_LENGTH,
  nameServerList,
  type RegistrationRecord,
  statusList,
} from './record.ts';
import { type Field, fieldsOf, linesOf } from './whois-fields.ts';
import { type Notice, noticeIn } from './whois-notices.ts';

export type WhoisAnswer = { kind: 'registered'; record: RegistrationRecord } | Notice;

const DOMAIN = /^(?:(?:complete )?domain ?(?:name)?(?: ascii| ace)?|nom de domaine|dominio|ace|idn)$/;
const CREATED =
  /^(?:(?:domain |record |entry |domain record |domain name |original |first )?(?:created|creation|create|registered|registration|activated|activation|commencement|issued?)(?: on| date| time| at)?|date (?:registered|created|of (?:registration|creation)|de cr[ée]ation)|assigned|fecha de (?:registro|activaci[óo]n|creaci[óo]n)|data de (?:registr?o|criação)|登録年月日)$/;
const CHANGED =
  /^(?:(?:domain |record |domain record |entry )?(?:last )?(?:updated?|modified|modification|changed|edited)(?: on| date| time| at)?|dernière modification|最終更新)$/;
const EXPIRES =
  /^(?:(?:registry |domain |record )?(?:expiry|expiration|expire[sd]?|will expire|renewal)(?: on| date| time| at)?|exp date|paid till|valid (?:until|till|to)|validity|date (?:d|of) expir(?:ation|y)|fecha de (?:vencimiento|corte|expiraci[óo]n)|data de expiração|有効期限)$/;
const REGISTRAR_EXPIRES = /^registrar (?:registration )?expir(?:y|ation) date$/;
const REGISTRAR =
  /^(?:(?:sponsoring |current |domain )?registr?ar(?: name| organi[sz]ation| handle| compa\w+ name)?|registration service provider|authorized agency)$/;
const STATUS = /^(?:(?:domain ?|registration |query |epp )?(?:status|state)|domaintype|statut|flags|状態)$/;
const NAME_SERVER =
  /^(?:(?:domain |primary |secondary )?(?:name ?servers?|nserver|(?:domain|dns) servers?)(?: \d+| information| in (?:the )?listed order)?|host ?name|dns|ns ?\d+|(?:primary|secondary) server(?: hostname)?|servers|serveurs? de noms)$/;
const REFERRAL = /^(?:registrar whois(?: server)?|whois server)$/;
/** Blocks that describe something else, and have dates and statuses of their own. */
const OTHER_OBJECT =
  /^(?:nic hdl|contact|person|role|nsset|keyset|holder|registrant|registrar|domain registrant|admin|tech|billing|zone c|whois|name$)/;
const REGISTRAR_BLOCK = /^registrar(?: technical contacts| details| information)?$/;
const TAKEN =
  /^(?:ok|connect|taken|busy|delegated|(?:domain is )?registered|not available|200 active|failed|inactive|expired|suspended|(?:in )?quarantine|(?:client|server|pending|redemption)\w+)$/;
const FREE =
  /^(?:220 )?(?:free|available|not registered|unregistered|not found|no object found|and may be available.*)$/;
const PART = /server|dns|contact|registra[nr]|holder|owner|keys?$/;
const HOLDER = /^(?:registrant|holder|owner|titular|org|person)(?: name| organi[sz]ation| c)?$/;
const NO_VALUE =
  /^(?:n\/?a|none|null|unknown|not (?:applicable|available|disclosed)|no registrar listed.*|redacted.*|-+)$/i;

function valuesOf(fields: Field[], key: RegExp): string[] {
  return fields.filter((field) => key.test(field.key)).map(({ value }) => value);
}

function firstWord(value: string): string {
  return value.split(/[ ,;(]/, 1)[0] ?? '';
}

/** Leaves out one-word keys, such as `created`, in the blocks of contacts and registrars. */
function ownFields(fields: Field[]): Field[] {
  const isBare = (key: string): boolean => /^(?:last )?\S+$/.test(key);
  return fields.filter(({ key, block }) => !(OTHER_OBJECT.test(block) && isBare(key)));
}

function nameServersOf(fields: Field[]): string[] {
  const hosts = fields
    .filter(({ key, block }) => NAME_SERVER.test(key === 'name' ? block : key))
    .flatMap(({ value }) => value.split(/[,;] ?/).map(firstWord));
  // The .uz registry fills its empty slots with this.
  return nameServerList(hosts.filter((host) => !/^not\.defined\.?$/.test(host)));
}

/** True when the reply says more of the name than a registry could say of a free one. */
function describesHolding(fields: Field[], { statuses }: RegistrationRecord): boolean {
  return (
    statuses.some((status) => !FREE.test(status)) ||
    valuesOf(fields, HOLDER).some((value) => !NO_VALUE.test(value)) ||
    [CREATED, EXPIRES].some((key) => valuesOf(ownFields(fields), key).some((value) => /\d{2}/.test(value)))
  );
}

function registrarOf(fields: Field[]): string | null {
  const names = (wanted: (field: Field) => boolean): string[] =>
    fields.filter(wanted).map(({ value }) => value);
  const [name] = [
    // Where there is a block for it, the `registrar` line holds only a handle.
    ...names(({ key, block }) => block === 'registrar' && /^(?:organi[sz]ation(?: name)?|name)$/.test(key)),
    ...names(({ key }) => REGISTRAR.test(key)),
    ...names(({ key, block }) => REGISTRAR_BLOCK.test(block) && key === 'name'),
  ].filter((value) => !NO_VALUE.test(value));
  return tidy(name?.replace(/ ?(?:\( ?https?:.*|\[tag = .*)$/i, ''), MAX_REGISTRAR_LENGTH);
}

function recordOf(fields: Field[], usualOrder: DateOrder | null): RegistrationRecord {
  const own = ownFields(fields);
  const shown = [CREATED, CHANGED, EXPIRES].flatMap((key) => valuesOf(own, key)).map(orderShownBy);
  const order = shown.find(Boolean) ?? usualOrder;
  const date = (key: RegExp): Date | null =>
    valuesOf(own, key)
      .map((value) => readDate(value, order))
      .find(Boolean) ?? null;
  const statuses = valuesOf(own, STATUS).flatMap((value) =>
    value.replace(/ ?(?:\(|https?:| - ).*|\.$/, '').split(','),
  );
  const [referral = ''] = valuesOf(fields, REFERRAL);
  return {
    registrar: registrarOf(fields),
    registrarIanaId: ianaId(valuesOf(fields, /^(?:sponsoring )?registrar iana id$/)[0]),
    registeredAt: date(CREATED),
    changedAt: date(CHANGED),
    expiresAt: date(EXPIRES),
    registrarExpiresAt: date(REGISTRAR_EXPIRES),
    statuses: statusList(statuses.filter((status) => !/^(?:none|n\/a|-+)$/i.test(status))),
    nameServers: nameServersOf(fields),
    referral: hostName(referral.replace(/^(?:r?whois|https?):\/\/|(?::43)?\/?$/g, '')),
  };
}

/** Reads a port-43 reply about `name`. Whatever is not plainly a record or a known notice is `unclear`. */
export function readWhois(reply: string, name: string, usualOrder: DateOrder | null): WhoisAnswer {
  const lines = linesOf(reply);
  const fields = fieldsOf(lines);
  const record = recordOf(fields, usualOrder);
  const named = valuesOf(fields, DOMAIN).flatMap((value) => {
    const word = firstWord(value);
    // A record of a top-level domain has no dot.
    return hostName(word) ?? (/^[a-z]+$/i.test(value) ? [value] : []);
  });
  const isNamed = named.includes(name);
  if (named.length > 0 && !isNamed) return { kind: 'unclear', line: `Domain: ${named[0]}` };

  const { registeredAt, expiresAt, registrarExpiresAt, nameServers, registrar, statuses } = record;
  // Legal text beside a whole record may sound like any notice.
  if ((registeredAt ?? expiresAt ?? registrarExpiresAt) !== null) return { kind: 'registered', record };
  const notice = noticeIn(lines, name);
  // Some registries throttle by sending only part of the record.
  if (nameServers.length > 0 && notice?.kind !== 'throttled') return { kind: 'registered', record };
  const looksTaken = registrar !== null || statuses.some((status) => TAKEN.test(status));
  if (notice?.kind === 'not-registered') {
    // Beneath a heading such as "Name servers:", it is only those that were not found.
    const isOfPart = fields.some(({ key, value }) => value === notice.line && PART.test(key));
    if (looksTaken || isOfPart || describesHolding(fields, record)) return { ...notice, kind: 'unclear' };
  }
  if (looksTaken && isNamed && notice === null) return { kind: 'registered', record };
  return notice ?? { kind: 'unclear', line: lines.find(Boolean) ?? '' };
}

/** The WHOIS server in IANA's reply about a top-level domain: null if it has none, undefined for any other reply. */
export function readIanaReferral(reply: string, tld: string): string | null | undefined {
  const lines = linesOf(reply);
  const fields = fieldsOf(lines);
  const server = valuesOf(fields, /^(?:refer|whois)$/).find(Boolean);
  if (server !== undefined) return hostName(server) ?? (/^[\d.]{7,15}$/.test(server) ? server : undefined);
  // `source` ends a record, so that one cut short is not taken for one without a server.
  const isWhole = ['domain', 'source'].every((key) => fields.some((field) => field.key === key));
  return isWhole || noticeIn(lines, tld)?.kind === 'not-registered' ? null : undefined;
}
