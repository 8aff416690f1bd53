import type { Reply } from '../../model/reply.ts';
import { decodeText } from '../decode-text.ts';
import { type NamedValues, type Subjects, subjectsOf } from './subjects.ts';

export type ServedPage = Pick<Reply, 'url' | 'headers' | 'setCookies' | 'body'>;

function cookieOf(line: string): NamedValues[number] {
  const [name = '', ...value] = (line.split(';', 1)[0] ?? '').split('=');
  return [name.trim().toLowerCase(), value.join('=').trim()];
}

/** A home page that is not HTML, such as an API's, still has headers and cookies. */
export function subjectsOfServed({ url, headers, setCookies, body }: ServedPage, dns: NamedValues): Subjects {
  const type = headers['content-type'];
  const html = !type || /html/i.test(type) ? decodeText(body, type) : '';
  const named = {
    headers: Object.entries(headers).map(([name, value = '']): NamedValues[number] => [name, value]),
    cookies: setCookies.map(cookieOf),
    dns,
  };
  return subjectsOf(html, { url, named });
}
