import { readRuleFiles } from '../../datasources/tech-rules.ts';
import { codeOf, messageOf } from '../../model/errors.ts';
import { ScanFailure } from '../../model/outcome.ts';
import type { Settings } from '../../model/settings.ts';
import { threadModule } from '../analysis-pool.ts';
import type * as Matching from './matching.ts';

export const MATCHING = threadModule<typeof Matching>(import.meta.url, './matching');

/** An error that crosses from a thread keeps only its code and message. */
export function rethrowRuleFailure(error: unknown): never {
  throw codeOf(error) === 'data-file' ? new ScanFailure('data-file', messageOf(error)) : error;
}

const verdicts = new WeakMap<Settings, Promise<string>>();

/** Reads the files without compiling them, and once for both scanners, so that start-up stays quick. */
export function verifyRules(settings: Settings): Promise<string> {
  const { rulesDir } = settings.tech;
  const verdict =
    verdicts.get(settings) ??
    readRuleFiles(rulesDir).then(({ technologies }) => {
      const count = new Set(technologies.map(([name]) => name)).size;
      return `${count} technologies, from ${rulesDir ?? 'the bundled rules'}.`;
    });
  verdicts.set(settings, verdict);
  return verdict;
}
