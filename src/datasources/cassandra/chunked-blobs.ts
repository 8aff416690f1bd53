import { randomUUID } from 'node:crypto';
import { systemClock, Versions } from '../../model/clock.ts';
import { blobDigest } from '../store/blob-digest.ts';
import { getRow } from '../store/rows.ts';
import type { Blobs, Store } from '../store/store.ts';
import { blobChunks, blobs } from '../tables/blobs.ts';
import type { Key, Values } from '../tables/table.ts';

const CHUNK_BYTES = 256 * 1024;

function chunkKeys(manifest: Values<typeof blobs> | null): Key<typeof blobChunks>[] {
  const generation = manifest?.generation ?? '';
  return Array.from({ length: manifest?.chunk_count ?? 0 }, (_, position) => ({ generation, position }));
}

export class ChunkedBlobs implements Blobs {
  readonly #store: Store;
  readonly #versions = new Versions(systemClock);

  constructor(store: Store) {
    this.#store = store;
  }

  put(name: string, bytes: Uint8Array): Promise<void> {
    return this.putByDigest(blobDigest(name), bytes);
  }

  get(name: string): Promise<Uint8Array | null> {
    return this.getByDigest(blobDigest(name));
  }

  /** For a copy from SQLite, whose files do not tell their names. */
  async putByDigest(digest: string, bytes: Uint8Array): Promise<void> {
    const previous = await getRow(this.#store, blobs, { digest });
    const manifest = { generation: randomUUID(), chunk_count: Math.ceil(bytes.length / CHUNK_BYTES) };
    const version = this.#versions.next();
    for (const key of chunkKeys(manifest)) {
      const start = key.position * CHUNK_BYTES;
      await this.#store.patch(
        blobChunks,
        key,
        { bytes: bytes.subarray(start, start + CHUNK_BYTES) },
        { version },
      );
    }
    await this.#store.patch(blobs, { digest }, manifest, { version });
    await this.#deleteChunks(previous);
  }

  async getByDigest(digest: string): Promise<Uint8Array | null> {
    const manifest = await getRow(this.#store, blobs, { digest });
    if (manifest === null) return null;
    const chunks = (await this.#store.getMany(blobChunks, chunkKeys(manifest))).flatMap(
      (row) => row?.bytes ?? [],
    );
    if (chunks.length === manifest.chunk_count) return Buffer.concat(chunks);
    const current = await getRow(this.#store, blobs, { digest });
    if (current?.generation === manifest.generation)
      throw new Error(`Chunks of the blob ${digest} are missing`);
    return this.getByDigest(digest);
  }

  async delete(name: string): Promise<void> {
    const digest = blobDigest(name);
    const manifest = await getRow(this.#store, blobs, { digest });
    await this.#store.delete(blobs, { digest }, this.#versions.next());
    await this.#deleteChunks(manifest);
  }

  async #deleteChunks(manifest: Values<typeof blobs> | null): Promise<void> {
    await Promise.all(
      chunkKeys(manifest).map((key) => this.#store.delete(blobChunks, key, this.#versions.next())),
    );
  }
}
