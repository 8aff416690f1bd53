/** Asks for each item while the one before it is in use, and never for more. */
export async function* readAhead<T>(source: AsyncGenerator<T>): AsyncGenerator<T> {
  try {
    for (let next = source.next(); ;) {
      const result = await next;
      if (result.done) return;
      next = source.next();
      // It is thrown when its turn comes, if that does.
      next.catch(() => null);
      yield result.value;
    }
  } finally {
    await source.return(null);
  }
}

/** Maps in order, with two reads under way while a result is in use, so that the store never waits for its reader. */
export async function* mapAhead<T, R>(
  source: AsyncIterable<T>,
  read: (item: T) => Promise<R>,
): AsyncGenerator<R> {
  const started: Promise<R>[] = [];
  try {
    for await (const item of source) {
      const result = read(item);
      result.catch(() => null);
      if (started.push(result) > 2) yield await (started.shift() as Promise<R>);
    }
    for (const result of started) yield await result;
  } finally {
    await Promise.allSettled(started);
  }
}
