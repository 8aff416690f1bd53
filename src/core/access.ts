import type { Viewer } from '../model/account.ts';
import { Refusal } from '../model/errors.ts';

export function requireWriter(viewer: Viewer): void {
  if (viewer.group !== null) throw new Refusal('FORBIDDEN', "This key only reads its group's domains.");
  if (viewer.readOnly) throw new Refusal('FORBIDDEN', 'This key is read-only.');
}

export function requireUnconfined(viewer: Viewer): void {
  if (viewer.group !== null) throw new Refusal('FORBIDDEN', "This key only reads its group's domains.");
}

/** An admin's key that is confined to a group has none of an admin's powers. */
export function isAdmin(viewer: Viewer): boolean {
  return viewer.role === 'ADMIN' && viewer.group === null;
}

export function requireAdmin(viewer: Viewer, field: string[] | null = null): void {
  if (!isAdmin(viewer)) throw new Refusal('FORBIDDEN', 'Only an admin may do this.', field);
}
