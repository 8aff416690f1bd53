import { bigint, float, timestamp } from '../column-types.ts';
import { ownedBy } from '../table.ts';

export const carbonColumns = ownedBy('carbon', {
  carbon_found_at: timestamp,
  carbon_bytes: bigint,
  carbon_co2: float,
});
