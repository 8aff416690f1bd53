/** Why a source gave nothing this time. Its kind is the count that it adds to. */
export class FeedFault<Kind extends string> extends Error {
  readonly kind: Kind;
  /** How long the source asked us to stay away. */
  readonly waitMs: number;

  constructor(kind: Kind, message: string, waitMs = 0) {
    super(message);
    this.kind = kind;
    this.waitMs = waitMs;
  }
}
