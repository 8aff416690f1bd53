/** Asks for each item while the one before it is in use, and never for more. */
export async function* readAhead<T>(source: AsyncGenerator<T>): AsyncGenerator<T> {
  try {
    for (let next = source.next(); ; ) {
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
