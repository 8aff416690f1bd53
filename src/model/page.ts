export const DEFAULT_PAGE_SIZE = 50;
export const MAX_PAGE_SIZE = 1000;

export interface PageRequest {
  first?: number | null;
  after?: string | null;
}

export interface Page<T> {
  nodes: T[];
  /** A function, since most clients never ask for each node's cursor. */
  cursorAt: (index: number) => string;
  hasNextPage: boolean;
  endCursor: string | null;
}
