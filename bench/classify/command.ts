import { Command } from 'commander';
import { target } from '../figures.ts';
import { withModel } from './model.ts';
import { type Answers, answersFor, type LabelledPage, QUESTIONS, readPages, told } from './pages.ts';

const GOALS = { precision: 0.9, coverage: 0.8 };

function report(question: string, measure: keyof typeof GOALS, part: number, whole: number): void {
  const share = whole === 0 ? 0 : part / whole;
  const figure = `${question} ${measure}: ${(100 * share).toFixed(1)}%, ${part} of ${whole}`;
  target(figure, `${100 * GOALS[measure]}%`, share >= GOALS[measure]);
}

export const classify = new Command('classify')
  .description('Scores site type, category and market country on model-labelled pages.')
  .option('--pages <folder>', 'where the .jsonl files are', 'bench/classify/held-out')
  .option('--model <name or folder>', 'an embedding model to help the rules; a name is downloaded')
  .option('--misses', 'list wrong and missing answers; rules tuned on them make the score meaningless')
  .action(async ({ pages: folder, model, misses }: { pages: string; model?: string; misses?: true }) => {
    const unread = await readPages(folder);
    const pages: { page: LabelledPage; answers: Answers }[] = [];
    await withModel(model, async (judge) => {
      for (const page of unread) pages.push({ page, answers: await answersFor(page, judge) });
    });
    console.log(`${pages.length} pages, by the rules ${model ? `and ${model}` : 'alone'}`);
    for (const question of QUESTIONS) {
      const rows = pages.map(({ page, answers }) => ({
        url: page.url,
        label: told(page[question]),
        answer: answers[question],
      }));
      const given = rows.filter(({ answer }) => answer !== null);
      const labelled = rows.filter(({ label }) => label !== null);
      report(
        question,
        'precision',
        given.filter(({ answer, label }) => answer === label).length,
        given.length,
      );
      // An answer where there is no label covers nothing.
      report(question, 'coverage', labelled.filter(({ answer }) => answer !== null).length, labelled.length);
      for (const { url, label, answer } of misses ? rows : [])
        if (answer !== label) console.log(`        ${url}: ${answer}, labelled ${label}`);
    }
  });
