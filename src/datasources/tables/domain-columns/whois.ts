import { text, timestamp } from '../column-types.ts';
import { ownedBy } from '../table.ts';

export const whoisColumns = ownedBy('whois', {
  whois_found_at: timestamp,
  registrar: text,
  registered: timestamp,
});
