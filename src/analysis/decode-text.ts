import { isUtf8 } from 'node:buffer';
import { walkHtml } from './markup/walk-html.ts';

// Browsers look at 1,024 bytes, but also obey a later tag; real pages put one after long comments.
const PRESCAN_BYTES = 64 * 1024;
const ESCAPE = 0x1b;

function knownEncoding(label: string | undefined): string | null {
  try {
    return label ? new TextDecoder(label.trim()).encoding : null;
  } catch {
    return null;
  }
}

function charsetIn(contentType: string | undefined): string | null {
  return knownEncoding(/charset\s*=\s*["']?([\w:.-]+)/i.exec(contentType ?? '')?.[1]);
}

function byteOrderMark([first, second, third]: Uint8Array): string | null {
  if (first === 0xef && second === 0xbb && third === 0xbf) return 'utf-8';
  if (first === 0xff && second === 0xfe) return 'utf-16le';
  return first === 0xfe && second === 0xff ? 'utf-16be' : null;
}

function declaredInMarkup(bytes: Uint8Array): string | null {
  const start = new TextDecoder('latin1').decode(bytes.subarray(0, PRESCAN_BYTES));
  let found = knownEncoding(/^\s*<\?xml[^>]{0,200}encoding\s*=\s*["']([\w-]+)/.exec(start)?.[1]);
  const onopentag = (name: string, attributes: Record<string, string>): void => {
    if (name !== 'meta') return;
    const isContentType = attributes['http-equiv']?.toLowerCase() === 'content-type';
    found = knownEncoding(attributes.charset) ?? (isContentType ? charsetIn(attributes.content) : null);
  };
  walkHtml(start, { onopentag }, () => found !== null);
  // Markup that we could read as ASCII is not UTF-16, whatever it says.
  return found?.startsWith('utf-16') ? 'utf-8' : found;
}

/** Tolerates a last character that a byte cap cut short. */
function looksLikeUtf8(bytes: Uint8Array): boolean {
  return isUtf8(bytes) || (bytes.length > 1024 && [1, 2, 3].some((cut) => isUtf8(bytes.subarray(0, -cut))));
}

/** Decodes a page by its byte order mark, its header, then its markup, and mends the usual mislabellings. */
export function decodeText(bytes: Uint8Array, contentType: string | undefined): string {
  const decode = (encoding: string): string => new TextDecoder(encoding).decode(bytes);
  const marked = byteOrderMark(bytes);
  if (marked) return decode(marked);

  const inHeader = charsetIn(contentType);
  const isValidUtf8 = looksLikeUtf8(bytes);
  // Servers add a default of Latin-1 or UTF-8 to every page, so those two give way to evidence.
  const isDefault = (encoding: string | null): boolean => [null, 'utf-8', 'windows-1252'].includes(encoding);
  if (!isDefault(inHeader)) return decode(inHeader ?? 'utf-8');
  // Only ISO-2022-JP, with its escape bytes, passes for UTF-8 without being so.
  if (isValidUtf8 && (inHeader === 'utf-8' || !bytes.includes(ESCAPE))) return decode('utf-8');

  const inMarkup = declaredInMarkup(bytes);
  if (isValidUtf8) return decode(inMarkup === 'iso-2022-jp' ? inMarkup : 'utf-8');
  if (inMarkup !== null && inMarkup !== 'utf-8') return decode(inMarkup);
  // A stray byte in otherwise good UTF-8 is commoner than Latin-1 that happens to form UTF-8 sequences.
  const asUtf8 = decode('utf-8');
  return /[\u00a0-\ufffc]/.test(asUtf8) && (inHeader ?? inMarkup) === 'utf-8'
    ? asUtf8
    : decode('windows-1252');
}
