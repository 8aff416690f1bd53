import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { domainToASCII } from 'node:url';
import { dateOrderOf } from '../../src/analysis/registration/dialects.ts';
import { readWhois, type WhoisAnswer } from '../../src/analysis/registration/whois.ts';
import { DAY_MS } from '../../src/model/clock.ts';
import type { Suite } from '../conformance.ts';

/** A real reply with another parser's reading of it, in which null may mean that it missed a value. */
interface Sample {
  domain: string;
  outcome: 'registered' | 'not-found';
  registeredOn?: string | null;
  expiresOn?: string | null;
  reply: string;
}

async function readSamples(folder: string): Promise<(Sample & { answer: WhoisAnswer })[]> {
  const lines = (await readFile(join(folder, 'whois.jsonl'), 'utf8')).split('\n').filter(Boolean);
  return lines.map((line) => {
    const sample = JSON.parse(line) as Sample;
    const name = domainToASCII(sample.domain);
    return { ...sample, answer: readWhois(sample.reply, name, dateOrderOf(name)) };
  });
}

/** The expected day may be a local one, which counts if the reply has it with a time and an offset. */
function isOnDay(date: Date, day: string, reply: string): boolean {
  if (date.toISOString().startsWith(day)) return true;
  const written = reply.match(new RegExp(`${day}[T ][\\d:.]+ ?\\(?(?:UTC)?[+-]\\d`));
  return written !== null && Math.abs(date.getTime() - Date.parse(`${day}T12:00Z`)) < DAY_MS;
}

const outcomes: Suite = {
  name: 'WHOIS outcomes',
  passRate: 0.99,
  run: async (folder) =>
    (await readSamples(folder)).map(({ domain, outcome, answer }) =>
      answer.kind === (outcome === 'registered' ? 'registered' : 'not-registered')
        ? null
        : `${domain}: expected ${outcome}, got ${answer.kind}`,
    ),
};

const neverFree: Suite = {
  name: 'WHOIS registered names not called free',
  run: async (folder) =>
    (await readSamples(folder))
      .filter(({ outcome }) => outcome === 'registered')
      .map(({ domain, answer }) => (answer.kind === 'not-registered' ? `${domain} was called free` : null)),
};

const dates: Suite = {
  name: 'WHOIS dates',
  passRate: 0.97,
  run: async (folder) =>
    (await readSamples(folder)).flatMap(({ domain, registeredOn, expiresOn, reply, answer }) => {
      const record = answer.kind === 'registered' ? answer.record : null;
      const check = (what: string, day?: string | null, date?: Date | null): (string | null)[] => {
        if (!day) return [];
        if (date && isOnDay(date, day, reply)) return [null];
        return [`${domain}: expected ${what} ${day}, got ${date?.toISOString() ?? 'none'}`];
      };
      return [
        ...check('registration on', registeredOn, record?.registeredAt),
        ...check('expiry on', expiresOn, record?.expiresAt ?? record?.registrarExpiresAt),
      ];
    }),
};

export default [outcomes, neverFree, dates];
