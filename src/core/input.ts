import { quote, Refusal } from '../model/errors.ts';

export const MAX_TEXT_LENGTH = 500;
const MAX_LABEL_LENGTH = 200;
const MAX_EMAIL_LENGTH = 254;

/** Trims text from a user. Blank becomes null. */
export function cleanText(text: string | null, field: string[], maxLength = MAX_TEXT_LENGTH): string | null {
  const trimmed = text?.trim().normalize() ?? '';
  if (trimmed.length > maxLength) {
    throw new Refusal('INVALID', `${field.at(-1)} is longer than ${maxLength} characters.`, field);
  }
  if (!trimmed.isWellFormed() || /[^\P{Cc}\t\r\n]/u.test(trimmed)) {
    throw new Refusal('INVALID', `${field.at(-1)} holds a control character or broken Unicode.`, field);
  }
  return trimmed || null;
}

/** A one-line name, such as a group's or a key's. */
export function cleanLabel(text: string, field: string[]): string {
  const label = cleanText(text, field, MAX_LABEL_LENGTH);
  if (label === null) throw new Refusal('INVALID', `${field.at(-1)} cannot be blank.`, field);
  if (/[\t\r\n]/.test(label)) throw new Refusal('INVALID', `${field.at(-1)} must be one line.`, field);
  return label;
}

export function cleanEmail(text: string, field: string[]): string {
  const email = cleanText(text, field, MAX_EMAIL_LENGTH) ?? '';
  if (!/^[^\s@<>,;]+@[^\s@<>,;.]+(?:\.[^\s@<>,;.]+)*$/.test(email)) {
    throw new Refusal('INVALID', `${quote(text)} is not an email address.`, field);
  }
  return email;
}

export function isUuid(text: string): boolean {
  return /^[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}$/.test(text);
}
