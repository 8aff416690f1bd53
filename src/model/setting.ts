import type { Parser } from './setting-types.ts';

export const PREFIX = 'BLUEFROG_';

export class Setting<T> {
  readonly variable: string;
  readonly parse: Parser<T>;
  /** In the form that an operator would write. */
  readonly fallback: string | null;
  readonly description: string;
  /** Another tool's variable, read when ours is not set. */
  alias?: string;

  constructor(name: string, parse: Parser<T>, fallback: string | null, description: string) {
    this.variable = PREFIX + name;
    this.parse = parse;
    this.fallback = fallback;
    this.description = description;
  }
}

export function setting<T>(
  name: string,
  parse: Parser<T>,
  fallback: string,
  description: string,
): Setting<T> {
  return new Setting(name, parse, fallback, description);
}

export function optional<T>(name: string, parse: Parser<T>, description: string): Setting<T | null> {
  return new Setting<T | null>(name, parse, null, description);
}
