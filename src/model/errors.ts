export const USER_ERROR_CODES = [
  'INVALID',
  'NOT_FOUND',
  'FORBIDDEN',
  'LIMIT_EXCEEDED',
  'NOT_CONFIGURED',
  'UNAVAILABLE',
] as const;
export type UserErrorCode = (typeof USER_ERROR_CODES)[number];

/** A request that we refuse for a reason its sender can fix. `field` is the path to the cause. */
export class Refusal extends Error {
  readonly code: UserErrorCode;
  readonly field: string[] | null;

  constructor(code: UserErrorCode, message: string, field: string[] | null = null) {
    super(message);
    this.code = code;
    this.field = field;
  }
}

/** A fault of set-up or environment, worded for the operator and shown without a stack trace. */
export class SetupError extends Error {}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/** The `code` of a system error, such as ECONNREFUSED. */
export function codeOf(error: unknown): string | undefined {
  const code = (error as { code?: unknown } | null)?.code;
  return typeof code === 'string' ? code : undefined;
}

/** Quotes foreign text for a message: short, on one line, with control characters escaped. */
export function quote(text: string): string {
  return JSON.stringify(text.length > 80 ? `${text.slice(0, 80)}…` : text);
}
