import { readFileSync } from 'node:fs';
import { parseEnv } from 'node:util';
import { pino } from 'pino';
import { codeOf, messageOf, SetupError } from '../model/errors.ts';
import type { Log } from '../model/log.ts';
import type { Environment, Settings } from '../model/settings.ts';

function readDotEnv(): Environment {
  try {
    const bytes = readFileSync('.env');
    // Windows tools save UTF-16, or UTF-8 with a byte order mark; the decoder drops the mark.
    return parseEnv(new TextDecoder(bytes[0] === 0xff ? 'utf-16le' : 'utf-8').decode(bytes));
  } catch (error) {
    // A folder named .env is usually a Python environment.
    if (codeOf(error) === 'ENOENT' || codeOf(error) === 'EISDIR') return {};
    throw new SetupError(`Cannot read .env: ${messageOf(error)}.`);
  }
}

/** The process's variables, over those of `.env` in the working folder. */
export function readEnvironment(): Environment {
  return { ...readDotEnv(), ...process.env };
}

/** Logs go to standard error, leaving standard output to results. */
export async function createLog({
  logLevel,
  logFormat,
}: Pick<Settings, 'logLevel' | 'logFormat'>): Promise<Log> {
  // Only these parts of an error: drivers attach queries and their values to theirs.
  const err = (error: unknown): object => ({
    message: messageOf(error),
    code: codeOf(error),
    stack: (error as Error)?.stack,
  });
  const options = {
    level: logLevel,
    serializers: { err },
    formatters: { level: (level: string) => ({ level }) },
  };
  // A line that cannot be written, as on a full disk, is lost. Unheard, the error would end the process.
  process.stderr.on('error', () => undefined);
  if (logFormat === 'json' || (logFormat === 'auto' && !process.stderr.isTTY))
    return pino<never>(options, process.stderr);
  const { prettyFactory } = await import('pino-pretty');
  const pretty = prettyFactory({ singleLine: true, ignore: 'pid,hostname', translateTime: 'SYS:HH:MM:ss' });
  return pino<never>(options, { write: (line) => void process.stderr.write(pretty(line)) });
}
