type LogMethod = (fields: object, message: string) => void;

/** The part of a structured logger that we use. Never pass it tokens, headers or variables. */
export interface Log {
  debug: LogMethod;
  info: LogMethod;
  warn: LogMethod;
  error: LogMethod;
}
