import { decodeText } from '../decode-text.ts';

export interface SecurityTxt {
  contact: string;
  expiresAt: Date | null;
}

/** Null when the bytes are something else, as on a site that answers every path with a page. */
export function readSecurityTxt(body: Uint8Array): SecurityTxt | null {
  const text = decodeText(body, 'text/plain; charset=utf-8').trim();
  const field = (name: string): string | undefined =>
    new RegExp(`^${name}:[ \\t]{0,20}(\\S.{0,200})`, 'im').exec(text)?.[1]?.trim();
  const contact = field('contact');
  if (text.startsWith('<') || contact === undefined) return null;
  const expires = field('expires') ?? '';
  const time = /\b\d{4}\b/.test(expires) ? Date.parse(expires) : NaN;
  return { contact, expiresAt: Number.isNaN(time) ? null : new Date(time) };
}
