/** `other` is a sound message with no certificate, such as a heartbeat. */
export type Frame = { hosts: string[]; seenAt: Date | undefined } | 'other' | 'bad';

// With a wildcard and a trailing dot.
const MAX_HOST_LENGTH = 256;

function field(value: unknown, name: string): unknown {
  return (value as Record<string, unknown> | null | undefined)?.[name];
}

function certificate(names: unknown, seen: unknown): Frame {
  if (!Array.isArray(names)) return 'bad';
  return {
    hosts: names.filter((name): name is string => typeof name === 'string' && name.length <= MAX_HOST_LENGTH),
    seenAt: typeof seen === 'number' && seen > 0 && seen < 2 ** 33 ? new Date(seen * 1000) : undefined,
  };
}

/** Reads a message of the lite, full or domains-only stream. */
export function readFrame(text: string): Frame {
  let message: unknown;
  try {
    message = JSON.parse(text);
  } catch {
    return 'bad';
  }
  const [type, data] = [field(message, 'message_type'), field(message, 'data')];
  if (type === 'dns_entries') return certificate(data, undefined);
  if (type !== 'certificate_update') return typeof type === 'string' ? 'other' : 'bad';
  const leaf = field(data, 'leaf_cert');
  // The Go server writes an empty list as null.
  return leaf ? certificate(field(leaf, 'all_domains') ?? [], field(data, 'seen')) : 'bad';
}
