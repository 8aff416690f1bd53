import DataLoader from 'dataloader';
import type { Context } from './context.ts';

/** Batches within an operation. It does not cache, so a subscription's next event never sees an old value. */
export function batched<Key, T>(
  read: (context: Context, keys: readonly Key[]) => Promise<T[]>,
): (context: Context, key: Key) => Promise<T> {
  const loaders = new WeakMap<Context, DataLoader<Key, T>>();
  return (context, key) => {
    const loader = loaders.get(context) ?? new DataLoader((keys) => read(context, keys), { cache: false });
    loaders.set(context, loader);
    return loader.load(key);
  };
}
