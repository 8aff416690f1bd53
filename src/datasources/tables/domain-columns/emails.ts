import { timestamp } from '../column-types.ts';
import { ownedBy } from '../table.ts';

export const emailsColumns = ownedBy('emails', { emails_found_at: timestamp });
