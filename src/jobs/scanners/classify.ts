import type * as Classifier from '../../analysis/classify/classify.ts';
import type { Finding } from '../../core/finding.ts';
import type { Verdict } from '../../model/classification.ts';
import { type Change, changed } from '../../model/findings.ts';
import { ScanFailure } from '../../model/outcome.ts';
import { token } from '../../model/search.ts';
import { threadModule } from '../analysis-pool.ts';
import { embeddingModel, verifyClassifier } from '../classify/embedding-model.ts';
import { modelClient } from '../classify/model-client.ts';
import { homePage } from '../fetching/reach.ts';
import type { Scanner } from '../scanner.ts';
import { requireWhole } from '../site/fetch-file.ts';

const CLASSIFIER = threadModule<typeof Classifier>(import.meta.url, '../../analysis/classify/classify');

function isTold(value: string | null): value is string {
  return value !== null && value.toLowerCase() !== 'unknown';
}

function changedIfTold(kind: Change['kind'], before: string | null, after: string | null): Change[] {
  return isTold(before) && isTold(after) ? changed(kind, before, after) : [];
}

function tokensOf(kind: string, value: string | null): string[] {
  return isTold(value) ? [token('known', kind), token(kind, value)] : [];
}

function findingOf(
  { siteType, category, tags, evidence }: Verdict,
  model: string | null,
): Finding<'classify'> {
  return {
    facts: {
      site_type: siteType,
      site_category: category,
      site_type_tags: tags,
      classify_model: model,
      classify_evidence: evidence,
    },
  };
}

const classify: Scanner<'classify'> = {
  name: 'classify',
  description: 'Tells who runs the site and what it is about, from the home page.',
  lane: 'light',
  needs: ['probe', 'tech'],
  floorHours: 168,
  untrackedHours: 720,
  timeoutSeconds: 300,
  verify: verifyClassifier,

  async run(visit) {
    const { url, headers, body, isParked } = requireWhole(await homePage(visit));
    const technologies = (await visit.stored(['tech_detect']))?.tech_detect ?? [];
    const page = { url, headers, body, isParked };
    const reading = await visit.analysis.run(visit.signal, CLASSIFIER, 'classifyPage', page, technologies);
    if (reading === null) throw new ScanFailure('not-html', `${url} is not an HTML document.`);
    const { verdict, digest, clues } = reading;
    if (digest === null) return findingOf(verdict, null);
    const chat = visit.once(modelClient);
    if (chat) return findingOf(await chat.classify(visit, digest), visit.settings.classify.model);
    const embedding = visit.once(embeddingModel);
    if (embedding) return findingOf(await embedding.classify(visit, digest, clues), embedding.name);
    return findingOf(verdict, null);
  },

  // Another classifier's opinion is no change to the site.
  changes: (previous, current) =>
    previous.classify_model === current.classify_model
      ? [
          ...changedIfTold('site-type', previous.site_type, current.site_type),
          ...changedIfTold('category', previous.site_category, current.site_category),
        ]
      : [],

  searchValues: ({ site_type, site_category }) => ({
    classify_tokens: [
      ...tokensOf('type', site_type),
      ...tokensOf('category', site_category),
      // A parked page is known to be in no category.
      ...(site_type === 'PARKED' ? [token('known', 'category')] : []),
    ],
  }),
};

export default classify;
