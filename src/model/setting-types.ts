import { isIP } from 'node:net';

/** Reads a setting's text, or throws an Error that completes "it must be ...". */
export type Parser<T> = (text: string) => T;

export interface Endpoint {
  address: string;
  port: number;
}

export const anyText: Parser<string> = (text) => text;

export function matching(pattern: RegExp, expected: string): Parser<string> {
  return (text) => {
    if (!pattern.test(text)) throw new Error(expected);
    return text;
  };
}

export function integer(min: number, max: number): Parser<number> {
  return (text) => {
    if (!/^\d+$/.test(text) || Number(text) < min || Number(text) > max) {
      throw new Error(`a whole number from ${min} to ${max}`);
    }
    return Number(text);
  };
}

export function choice<const T extends string>(...choices: T[]): Parser<T> {
  return (text) => {
    const chosen = choices.find((candidate) => candidate === text.toLowerCase());
    if (chosen === undefined) throw new Error(`one of ${choices.join(', ')}`);
    return chosen;
  };
}

export const flag: Parser<boolean> = (text) => choice('true', 'false')(text) === 'true';

export function list<T>(item: Parser<T>): Parser<T[]> {
  return (text) =>
    text
      .split(',')
      .map((part) => part.trim())
      .filter(Boolean)
      .map(item);
}

export function someOf<const T extends string>(choices: readonly T[]): Parser<T[]> {
  return (text) => {
    const named = list(anyText)(text.toLowerCase());
    const chosen = choices.filter((candidate) => named.includes(candidate));
    if (chosen.length === 0 || chosen.length < new Set(named).size)
      throw new Error(`a list of one or more of ${choices.join(', ')}`);
    return chosen;
  };
}

const port = integer(1, 65535);

export function endpoint(defaultPort: number): Parser<Endpoint> {
  return (text) => {
    const [, bracketed, bare = text, portText] = /^(?:\[(.+)\]|([^:]+))(?::(\d+))?$/.exec(text) ?? [];
    const address = bracketed ?? bare;
    if (!isIP(address))
      throw new Error('a list of IP addresses with optional ports, such as 9.9.9.9,[::1]:5353');
    return { address, port: portText ? port(portText) : defaultPort };
  };
}

export const network: Parser<string> = (text) => {
  const [, address = '', bits] = /^([^/%]+)(?:\/(\d{1,3}))?$/.exec(text) ?? [];
  const width = isIP(address) === 4 ? 32 : 128;
  if (!isIP(address) || Number(bits ?? 0) > width)
    throw new Error('a list of CIDR ranges, such as 10.1.0.0/16');
  return `${address}/${bits ?? width}`;
};

export function pairs<K, V>(key: Parser<K>, value: Parser<V>, example: string): Parser<Map<K, V>> {
  const pair = (text: string): [K, V] => {
    const [, left, right] = /^([^:]+):([^:]+)$/.exec(text) ?? [];
    if (!left || !right) throw new Error(`a list of pairs, such as ${example}`);
    return [key(left.trim()), value(right.trim())];
  };
  return (text) => new Map(list(pair)(text));
}

export const portPairs = pairs(port, port, '80:18080,443:18443');

export const origin: Parser<string> = (text) => {
  const parsed = URL.parse(text)?.origin;
  if (text === '*') return text;
  if (parsed !== text.replace(/\/$/, '').toLowerCase()) {
    throw new Error('* or a list of origins, such as https://app.example.com');
  }
  return parsed;
};

export const webUrl: Parser<URL> = (text) => {
  const url = URL.parse(text);
  if (url === null || !/^https?:$/.test(url.protocol) || url.username)
    throw new Error('an http or https URL without credentials');
  return url;
};
