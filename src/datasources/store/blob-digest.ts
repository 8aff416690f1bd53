import { createHash } from 'node:crypto';

/** What both stores keep a blob under. It cannot reach outside a folder, whatever the name. */
export function blobDigest(name: string): string {
  return createHash('sha256').update(name).digest('hex');
}
