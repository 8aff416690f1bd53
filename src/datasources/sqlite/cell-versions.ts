import type { Version } from '../../model/clock.ts';

/**
 * The version of each cell in a row, as Cassandra keeps them. Cells written together share one entry:
 * `version:mask`, both in hex, where bit n stands for the table's nth column. Columns are only ever
 * appended, so positions hold.
 */
export class CellVersions {
  #groups: { version: Version; mask: bigint }[];

  constructor(stored: string | null) {
    this.#groups = (stored ? stored.split(' ') : []).map((group) => {
      const [version = '', mask = ''] = group.split(':');
      return { version: parseInt(version, 16), mask: BigInt(`0x${mask}`) };
    });
  }

  /** The stored form for new rows whose first write is to the cells in `mask`. */
  static firstWrites(mask: bigint): (version: Version) => string {
    const cells = `:${mask.toString(16)}`;
    let last = { version: NaN, stored: '' };
    return (version) => {
      if (version !== last.version) last = { version, stored: version.toString(16) + cells };
      return last.stored;
    };
  }

  get groups(): readonly { version: Version; mask: bigint }[] {
    return this.#groups;
  }

  /** The cells that a write at `version` cannot change. */
  notOlderThan(version: Version): bigint {
    return this.#groups.reduce((mask, group) => (group.version >= version ? mask | group.mask : mask), 0n);
  }

  /** Records a write to the cells in `mask`. */
  set(mask: bigint, version: Version): void {
    const others = this.#groups.map((group) => ({ ...group, mask: group.mask & ~mask }));
    this.#groups = [...others, { version, mask }].filter((group) => group.mask !== 0n);
  }

  /** Forgets the cells that a row delete at `version` removes. */
  dropThrough(version: Version): void {
    this.#groups = this.#groups.filter((group) => group.version > version);
  }

  toString(): string {
    return this.#groups.map(({ version, mask }) => `${version.toString(16)}:${mask.toString(16)}`).join(' ');
  }
}
