export interface CtLog {
  /** The hash of its key, which outlasts a change of address. */
  id: string;
  name: string;
  operator: string;
  /** Ends in a slash. */
  url: string;
  isTiled: boolean;
  /** It takes no more certificates, so is read only to finish what was begun. */
  isClosed: boolean;
}

type Fields = Record<string, unknown>;

const fieldsOf = (value: unknown): Fields => (typeof value === 'object' ? { ...value } : {});
const membersOf = (value: unknown): Fields[] => (Array.isArray(value) ? value.map(fieldsOf) : []);
const textOf = (value: unknown): string => (typeof value === 'string' ? value : '');

function jsonOf(text: string): Fields {
  try {
    return fieldsOf(JSON.parse(text));
  } catch {
    return {};
  }
}

function logOf(listed: Fields, operator: string, isTiled: boolean, now: number): CtLog[] {
  const url = URL.parse(textOf(isTiled ? listed.monitoring_url : listed.url).replace(/\/?$/, '/'));
  // Lists other than the browsers' own give no states.
  const [state = 'usable'] = Object.keys(fieldsOf(listed.state));
  if (!url || !/^https?:$/.test(url.protocol) || !['usable', 'qualified', 'readonly'].includes(state))
    return [];
  // The interval bounds certificates' expiry, so today's are in shards that may not have begun.
  const hasEnded = Date.parse(textOf(fieldsOf(listed.temporal_interval).end_exclusive)) <= now;
  const [id, name] = [textOf(listed.log_id) || url.href, textOf(listed.description) || url.href];
  return [{ id, name, operator, url: url.href, isTiled, isClosed: hasEnded || state === 'readonly' }];
}

/** The logs that can be read, of a list in version 3 of the format. None if it is something else. */
export function readLogList(text: string, now: number): CtLog[] {
  return membersOf(jsonOf(text).operators).flatMap(({ name, logs, tiled_logs }) => [
    ...membersOf(logs).flatMap((log) => logOf(log, textOf(name), false, now)),
    ...membersOf(tiled_logs).flatMap((log) => logOf(log, textOf(name), true, now)),
  ]);
}

export function matchesLog({ name, operator, url }: CtLog, word: string): boolean {
  return word === 'all' || [name, operator, url].some((text) => text.toLowerCase().includes(word));
}

export function isChosen(log: CtLog, choices: readonly string[]): boolean {
  return (
    choices.some((word) => !word.startsWith('-') && matchesLog(log, word)) &&
    !choices.some((word) => word.startsWith('-') && matchesLog(log, word.slice(1)))
  );
}

/** From a checkpoint, or the reply to `get-sth`. Null if it is neither. */
export function readTreeSize(text: string, isTiled: boolean): number | null {
  // With the root hash's line, so that a size that was cut short is not believed.
  const size = isTiled ? Number(/^.+\n(\d+)\n[\w+/]{43}=\n/.exec(text)?.[1]) : jsonOf(text).tree_size;
  return typeof size === 'number' && Number.isSafeInteger(size) && size >= 0 ? size : null;
}

export function tilePath(tile: number): string {
  const digits = String(tile);
  const groups = digits.padStart(Math.ceil(digits.length / 3) * 3, '0');
  return `tile/data/${groups.replace(/\d{3}(?=\d)/g, 'x$&/')}`;
}
