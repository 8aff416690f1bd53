import { randomUUID } from 'node:crypto';
import { systemClock, Versions } from '../../model/clock.ts';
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

  async put(name: string, bytes: Uint8Array): Promise<void> {
    const previous = await getRow(this.#store, blobs, { name });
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
    await this.#store.patch(blobs, { name }, manifest, { version });
    await this.#deleteChunks(previous);
  }

  async get(name: string): Promise<Uint8Array | null> {
    const manifest = await getRow(this.#store, blobs, { name });
    if (manifest === null) return null;
    const chunks = (await this.#store.getMany(blobChunks, chunkKeys(manifest))).flatMap(
      (row) => row?.bytes ?? [],
    );
    if (chunks.length === manifest.chunk_count) return Buffer.concat(chunks);
    const current = await getRow(this.#store, blobs, { name });
    if (current?.generation === manifest.generation)
      throw new Error(`Chunks of the blob ${name} are missing`);
    return this.get(name);
  }

  async delete(name: string): Promise<void> {
    const manifest = await getRow(this.#store, blobs, { name });
    await this.#store.delete(blobs, { name }, this.#versions.next());
    await this.#deleteChunks(manifest);
  }

  async #deleteChunks(manifest: Values<typeof blobs> | null): Promise<void> {
    await Promise.all(
      chunkKeys(manifest).map((key) => this.#store.delete(blobChunks, key, this.#versions.next())),
    );
  }
}
