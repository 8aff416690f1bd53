/** Bytes that do not have the form they should. */
export class Malformed extends Error {}

interface Element {
  tag: number;
  content: Buffer;
}

const TAGS = { sequence: 0x30, version: 0xa0, extensions: 0xa3, dnsName: 0x82 };
const ALTERNATIVE_NAMES = Buffer.from([0x55, 0x1d, 0x11]);
const COMMON_NAME = Buffer.from([0x55, 0x04, 0x03]);
/** After the serial number, algorithm, issuer and validity. */
const SUBJECT_POSITION = 4;

/** The DER elements that fill these bytes. */
function elementsOf(bytes: Buffer | undefined): Element[] {
  if (bytes === undefined) throw new Malformed('A part of the certificate is missing.');
  const elements: Element[] = [];
  for (let at = 0; at < bytes.length;) {
    const [tag = 0, first = 0x80] = [bytes[at], bytes[at + 1]];
    const width = first < 0x80 ? 0 : first - 0x80;
    const start = at + 2 + width;
    if (first === 0x80 || width > 4 || start > bytes.length) throw new Malformed('A length is not DER.');
    const end = start + (width === 0 ? first : bytes.readUIntBE(at + 2, width));
    if (end > bytes.length) throw new Malformed('The certificate is cut short.');
    elements.push({ tag, content: bytes.subarray(start, end) });
    at = end;
  }
  return elements;
}

function sequenceIn(bytes: Buffer | undefined): Element[] {
  const [outer] = elementsOf(bytes);
  if (outer?.tag !== TAGS.sequence) throw new Malformed('It is not a certificate.');
  return elementsOf(outer.content);
}

/** The values of those pairs, or extensions, that have this identifier. */
function valuesOf(members: Element[], identifier: Buffer): Buffer[] {
  return members.flatMap(({ content }) => {
    const parts = elementsOf(content);
    return parts[0]?.content.equals(identifier)
      ? parts
          .slice(1)
          .slice(-1)
          .map((part) => part.content)
      : [];
  });
}

function namesIn(fields: Element[]): string[] {
  const subject = fields[SUBJECT_POSITION + Number(fields[0]?.tag === TAGS.version)];
  if (subject?.tag !== TAGS.sequence) throw new Malformed('The certificate has no subject.');
  const extensions = fields.find(({ tag }) => tag === TAGS.extensions);
  const names = valuesOf(extensions ? sequenceIn(extensions.content) : [], ALTERNATIVE_NAMES)
    .flatMap(sequenceIn)
    .filter(({ tag }) => tag === TAGS.dnsName)
    .map(({ content }) => content.toString());
  if (names.length > 0) return names;
  const attributes = elementsOf(subject.content).flatMap(({ content }) => elementsOf(content));
  return valuesOf(attributes, COMMON_NAME)
    .map(String)
    .filter((name) => /^\S+\.\p{L}\S+$/u.test(name));
}

/**
 * The DNS names of a certificate, or else a common name that looks like one. Throws Malformed. Node's own parser
 * refuses the unsigned part alone, which is all that a log commits to for a precertificate, and decodes every key.
 */
export function certificateNames(der: Buffer, form: 'signed' | 'unsigned'): string[] {
  const parts = sequenceIn(der);
  return namesIn(form === 'signed' ? elementsOf(parts[0]?.content) : parts);
}
