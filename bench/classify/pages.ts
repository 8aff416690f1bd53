import { readdir, readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { classifyPage } from '../../src/analysis/classify/classify.ts';
import type { Judge } from '../../src/analysis/classify/likeness.ts';
import { glanceAt } from '../../src/analysis/glance.ts';
import { marketOf } from '../../src/analysis/market.ts';
import { readHomePage } from '../../src/analysis/page/read-page.ts';

export const QUESTIONS = ['siteType', 'category', 'marketCountry'] as const;
export type Answers = Record<(typeof QUESTIONS)[number], string | null>;
export type LabelledPage = Answers & { url: string; html: string };

export async function readPages(folder: string): Promise<LabelledPage[]> {
  const files = (await readdir(folder)).filter((file) => file.endsWith('.jsonl')).sort();
  const texts = await Promise.all(files.map((file) => readFile(join(folder, file), 'utf8')));
  const lines = texts.flatMap((text) => text.split('\n')).filter((line) => line.trim() !== '');
  if (lines.length === 0) throw new Error(`${folder} holds no pages.`);
  return lines.map((line) => JSON.parse(line) as LabelledPage);
}

/** "Unknown" is no answer, and no label. */
export function told(value: string | null | undefined): string | null {
  return value && value.toLowerCase() !== 'unknown' ? value : null;
}

/** What the scanners make of a home page alone, without `tech` or a contact page. */
export async function answersFor(
  { url, html }: Pick<LabelledPage, 'url' | 'html'>,
  judge?: Judge,
): Promise<Answers> {
  const reply = {
    url,
    status: 200,
    headers: { 'content-type': 'text/html; charset=utf-8' },
    body: Buffer.from(html),
  };
  const { isParked } = glanceAt(reply);
  const reading = classifyPage({ ...reply, isParked }, []);
  const verdict = judge && reading?.digest ? await judge(reading.digest, reading.clues) : reading?.verdict;
  const signs = isParked ? [] : (readHomePage(reply)?.marketSigns ?? []);
  return {
    siteType: told(verdict?.siteType),
    category: told(verdict?.category),
    marketCountry: marketOf(signs).countryCode,
  };
}
