const REMEMBERED_LOOKS = 12;
const STEADY_LOOKS = 3;

/** The looks to remember, newest first. Each is the addresses that a name had at one time, joined by spaces. */
export function withLook(earlier: readonly string[], addresses: readonly string[]): string[] {
  return addresses.length === 0 ? [...earlier] : [addresses.join(' '), ...earlier].slice(0, REMEMBERED_LOOKS);
}

/**
 * Tells a move from a round-robin pool's turn: the addresses had held steady, and now all are new.
 * Only the family of the first address counts, since IPv4 may rotate while IPv6 stands still.
 */
export function hasMoved(earlier: readonly string[], addresses: readonly string[]): boolean {
  const isOfFamily = (address: string): boolean => address.includes(':') === addresses[0]?.includes(':');
  const looks = earlier.map((look) => look.split(' ').filter(isOfFamily));
  const overlaps = (a: readonly string[], b: readonly string[] = []): boolean =>
    a.some((one) => b.includes(one));
  const wasSteady =
    looks.length > 1 && looks.slice(1, STEADY_LOOKS).every((look, index) => overlaps(look, looks[index]));
  return wasSteady && !overlaps(addresses, looks.flat());
}
