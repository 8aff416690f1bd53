/** Lower-case names. Repeated headers are joined by commas; cookies are kept apart. */
export type ReplyHeaders = Record<string, string | undefined>;

/** One HTTP reply, with its body decompressed. */
export interface Reply {
  url: string;
  status: number;
  headers: ReplyHeaders;
  setCookies: string[];
  /** Some header lines were so malformed that they had to be dropped. */
  hasMendedHead: boolean;
  body: Uint8Array;
  /** Why the body is not whole; null when it is. */
  truncated: {
    code: 'too-large' | 'http-timeout' | 'connection-reset' | 'http-malformed';
    message: string;
  } | null;
  /** The body's size as sent. */
  transferBytes: number;
  firstByteMs: number;
  /** To the last byte. Waiting for a turn is not counted. */
  elapsedMs: number;
  ipAddress: string | null;
  /** OpenSSL's code, when the certificate did not verify. */
  certificateError: string | null;
}

export function isSuccess({ status }: Pick<Reply, 'status'>): boolean {
  return status >= 200 && status < 300;
}
