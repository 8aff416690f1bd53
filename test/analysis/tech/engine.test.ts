import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { DNS, shopPage } from '../../../bench/tech/page.ts';
import { plainLoop } from '../../../bench/tech/plain-loop.ts';
import { Engine } from '../../../src/analysis/tech/engine.ts';
import { requiredLiterals } from '../../../src/analysis/tech/required-literals.ts';
import { compileRules } from '../../../src/analysis/tech/rules.ts';
import type { Selector } from '../../../src/analysis/tech/selectors.ts';
import { subjectsOfServed } from '../../../src/analysis/tech/served-page.ts';
import { type Observed, subjectsOf } from '../../../src/analysis/tech/subjects.ts';
import { readRuleFiles } from '../../../src/datasources/tech-rules.ts';

const url = 'https://site.test/';
const bundled = new Engine(compileRules(await readRuleFiles(null)));

function engineOf(rules: Record<string, object>) {
  const technologies = Object.entries(rules).map(([name, rule]): [string, Record<string, unknown>] => [
    name,
    { cats: [1], ...rule },
  ]);
  return new Engine(
    compileRules({
      categories: new Map([
        [1, 'CMS'],
        [6, 'Ecommerce'],
      ]),
      technologies,
    }),
  );
}

const detect = (engine: Engine, html: string, named: Observed['named'] = {}) =>
  engine.detect(subjectsOf(html, { url, named }));
const names = (engine: Engine, html: string) => detect(engine, html).technologies.map(({ name }) => name);

describe('the rule format', () => {
  test('reads each source, with evidence that leaves out cookie values', () => {
    const engine = engineOf({
      A: { headers: { 'X-Made-By': '^a/([\\d.]+)\\;version:\\1' } },
      B: { cookies: { 'B_*': '.+' } },
      C: { meta: { Generator: 'c( pro)?\\;version:\\1?Pro:Free' } },
      D: { scriptSrc: '^https://site\\.test/d\\.js' },
      E: { dom: { 'footer p': { text: 'E (\\d+)\\;version:\\1' } } },
      F: { dns: { MX: 'mail\\.f' } },
      G: { text: 'secret' },
    });
    const html =
      '<meta name=GENERATOR content=C><script src=/d.js>secret</script><footer><p><b>E</b>7</footer>';
    const { technologies } = detect(engine, html, {
      headers: [['x-made-by', 'A/1.2']],
      cookies: [['b_1', 'session-key']],
      dns: [['MX', 'mail.f.test']],
    });
    expect(technologies.map(({ version, evidence }) => [version, ...evidence])).toEqual([
      ['1.2', 'header x-made-by: A/1.2'],
      [null, 'cookie b_*'],
      ['Free', 'meta generator: C'],
      [null, 'script: https://site.test/d.js'],
      ['7', 'element footer p: E 7'],
      [null, 'dns MX: mail.f'],
    ]);
  });

  test('adds up confidence once for each pattern, and scales what is implied', () => {
    const engine = engineOf({
      A: {
        scriptSrc: ['one\\;confidence:40', 'two\\;confidence:40'],
        implies: ['B\\;confidence:75', 'Unknown'],
      },
      B: { implies: 'A' },
    });
    expect(names(engine, '<script src=one></script><script src=one2></script>')).toEqual([]);
    expect(detect(engine, '<script src=one-two></script>').technologies).toMatchObject([
      { name: 'A', confidence: 80, categories: ['CMS'] },
      { name: 'B', confidence: 60, evidence: ['implied by A'] },
    ]);
  });

  test('follows requirements through implications, and drops what only an excluded technology brought', () => {
    const engine = engineOf({
      Theme: { html: 'theme', implies: 'Shop' },
      Shop: { cats: [6] },
      Addon: { html: 'addon', requires: 'Shop' },
      Carrier: { html: 'carrier', requiresCategory: 6 },
      Rival: { html: 'rival', excludes: 'Theme' },
    });
    expect(names(engine, 'addon carrier')).toEqual([]);
    expect(names(engine, 'theme addon carrier')).toEqual(['Addon', 'Carrier', 'Shop', 'Theme']);
    expect(names(engine, 'theme addon rival')).toEqual(['Rival']);
  });

  test.each([
    ['ul > li.b', true],
    ['div > li', false],
    ['div li + li:not(.a)', true],
    ['li + li.a', false],
    ['#top a[href^="/x"][href$=".PDF" i]', true],
    ['a[href$=".PDF"]', false],
    ['nav, [lang|=en]', true],
    ['.c\\:d', true],
    ['.c', false],
    ['[constructor]', false],
  ])('matches the selector %s: %s', (dom, isFound) => {
    const html = '<div id=top lang=en-GB><ul><li class=a><li class="b c:d"><a href=/x.pdf>x</a></ul></div>';
    expect(names(engineOf({ A: { dom } }), html)).toEqual(isFound ? ['A'] : []);
  });

  test('sets aside a pattern that cannot be compiled, and keeps the rest', () => {
    const engine = engineOf({ A: { html: ['(', 'good'], dom: 'a:hover', meta: 7 } });
    expect(engine.ruleSet.unusable).toEqual(['A: (', 'A: a:hover']);
    expect(names(engine, 'good')).toEqual(['A']);
  });
});

describe('the bundled rules', () => {
  test('all compile, and have a category', () => {
    expect(bundled.ruleSet.unusable).toEqual([]);
    expect([...bundled.ruleSet.rules.values()].filter(({ categories }) => categories.length === 0)).toEqual(
      [],
    );
  });

  test.each([
    ['<script src="/_next/static/chunks/main.js"></script>', 'Next.js', true],
    ['<meta name="generator" content="Starlight v0.30.1">', 'Astro', true],
    ['<script>posthog.init("key")</script>', 'PostHog', true],
    ['<a href="/cart">Cart</a>', 'Cart Functionality', true],
    ['<a href="/cartoons">Cartoons</a>', 'Cart Functionality', false],
    ['<script src="//www.googletagmanager.com/gtag/js?id=AW-1"></script>', 'Google Analytics', false],
  ])('on %s find %s: %s', (html, name, isFound) => {
    expect(names(bundled, html).includes(name)).toBe(isFound);
  });
});

describe('a hostile page', () => {
  test('costs only the patterns that blow up on it', () => {
    const engine = engineOf({
      Wildcard: { scripts: '.*.*tracker\\d' },
      Nested: { html: '(?:a+)+b!' },
      Sound: { html: 'made by sound' },
    });
    const found = detect(engine, `<script>tracker;${'a'.repeat(400_000)}</script>made by sound`);
    expect(found.technologies).toMatchObject([{ name: 'Sound' }]);
    expect(found.undecided.sort()).toEqual(['Nested', 'Wildcard']);
  });

  test('that holds every literal, and nests without end, still gives the other answers', () => {
    const literals = bundled.ruleSet.patterns.flatMap(({ field, regex }) =>
      field === 'html' ? requiredLiterals(regex.source).flat() : [],
    );
    const html = `<meta name=generator content="WordPress 6.8">${'<div><p>'.repeat(5000)}${literals.join('\n')}${'<link <a <div <script '.repeat(20_000)}`;
    const found = detect(bundled, html, { headers: [['server', 'nginx']] });
    expect(found.technologies.map(({ name }) => name)).toEqual(
      expect.arrayContaining(['Nginx', 'WordPress']),
    );
  });
});

describe('the index finds what a plain loop finds', () => {
  const expectSame = (engine: Engine, html: string, observed: Observed) => {
    const subjects = subjectsOf(html, observed);
    const { technologies } = engine.detect(subjects);
    expect(technologies).toEqual(plainLoop(engine.ruleSet, subjects));
    return technologies.length;
  };

  test('on a shop', () => {
    const subjects = subjectsOfServed(shopPage(30_000), DNS);
    expect(bundled.detect(subjects)).toEqual({
      technologies: plainLoop(bundled.ruleSet, subjects),
      undecided: [],
    });
  });

  test('for any regular expression', () => {
    const atom = fc.constantFrom(
      ...String.raw`aba bab Abb a b \. . [ab] [^)|] \x61 \u0062 \141 \b \w é ſ { \1 ^ $ \/`.split(' '),
    );
    const quantifier = fc.constantFrom('', '', '', '', '?', '*', '+', '+?', '{2}', '{0,1}', '{1,}');
    const { source } = fc.letrec<{ source: string; group: string }>((tie) => ({
      source: fc
        .array(
          fc.array(fc.tuple(fc.oneof({ maxDepth: 2 }, atom, atom, tie('group')), quantifier), {
            maxLength: 3,
          }),
          { minLength: 1, maxLength: 2 },
        )
        .map((branches) => branches.map((parts) => parts.flat().join('')).join('|')),
      group: fc
        .tuple(fc.constantFrom('(', '(?:', '(?!', '(?=', '(?<!', '(?<abc>'), tie('source'))
        .map(([open, inner]) => `${open}${inner})`),
    }));
    const text = fc
      .array(fc.constantFrom('aba', 'BAB', 'abb', 'a', 'b', '.', 'É', '{', '/', ' '), { maxLength: 5 })
      .map((parts) => parts.join(''));
    fc.assert(
      fc.property(
        fc.array(source, { minLength: 10 }),
        fc.array(text, { minLength: 5, maxLength: 8 }),
        (sources, texts) => {
          const engine = engineOf(Object.fromEntries(sources.map((html, index) => [`T${index}`, { html }])));
          for (const html of texts) expectSame(engine, html, { url, named: {} });
        },
      ),
      { seed: 4, numRuns: 100 },
    );
  });

  test('on pages made from the bundled rules', () => {
    const { patterns, domPatterns } = bundled.ruleSet;
    const markupOf = ({ tag, tests, before }: Selector): string =>
      `${before ? markupOf(before.selector) : ''}<${tag ?? 'div'} ${tests.map(({ name, value }) => `${name}="${value}"`).join(' ')}>`;
    // The generator knows no word boundaries or lookarounds; near misses are as useful as matches.
    const sampleOf = (regex: RegExp, seed: number) => {
      try {
        const arbitrary = fc.stringMatching(new RegExp(regex.source.replaceAll('\\b', '')), {
          size: 'xsmall',
        });
        const [text = ''] = fc.sample(arbitrary, { seed, numRuns: 1 });
        return [text, text, text.toUpperCase(), text.slice(1)][seed % 4]!;
      } catch {
        return regex.source;
      }
    };
    const some = <T>(items: T[], length: number) =>
      fc.array(
        fc.noBias(fc.nat(items.length - 1)).map((index) => items[index]!),
        { minLength: length, maxLength: length },
      );
    let detections = 0;
    fc.assert(
      fc.property(some(patterns, 50), some(domPatterns, 10), fc.nat(1e6), (chosen, chosenDom, seed) => {
        const texts: Record<string, string[]> = {};
        const named: Record<string, [string, string][]> = {};
        let html = chosenDom
          .map(({ selectors }) => `<main>${markupOf(selectors[seed % selectors.length]!)}</main>`)
          .join('');
        for (const [index, { field, key, regex }] of chosen.entries()) {
          const sample = sampleOf(regex, seed + index);
          if (field === 'meta') html = `<meta name="${key}" content="${sample}">${html}`;
          else if (key) (named[field] ??= []).push([key, sample]);
          else (texts[field] ??= []).push(sample);
        }
        detections += expectSame(bundled, html, { url, texts, named });
      }),
      { seed: 4, numRuns: 30, endOnFailure: true },
    );
    expect(detections).toBeGreaterThan(700);
  });
});
