import fc from 'fast-check';
import { Parser } from 'htmlparser2';
import { describe, expect, test } from 'vitest';
import { walkHtml } from '../../../src/analysis/markup/walk-html.ts';

function eventsOf(walk) {
  let events = '';
  walk({
    onopentag(name, attributes) {
      const pairs = Object.entries(attributes).map(([key, value]) => ` ${key}=${value}`);
      events += `[${name.toLowerCase()}${pairs.join('')}]`;
    },
    onclosetag: (name) => (events += `[/${name.toLowerCase()}]`),
    ontext: (text) => (events += text),
  });
  return events;
}

const ours = (html, isDone) => eventsOf((handler) => walkHtml(html, handler, isDone));
const stock = (html) => eventsOf((handler) => new Parser(handler).end(html));
const joined = (part, maxLength) => fc.array(part, { maxLength, size: 'max' }).map((parts) => parts.join(''));
const oneOf = (list) => fc.constantFrom(...list.split(' '));

describe('it agrees with htmlparser2', () => {
  // The ending finishes whatever is under way, since the two differ on a page that is cut short.
  const agreeOn = (pages) =>
    fc.assert(
      fc.property(pages, (page) => {
        const html = `${page} ]]>-->"'>"'>.`;
        expect(ours(html)).toBe(stock(html));
      }),
      { seed: 1, numRuns: 1000 },
    );

  test('on where character references are decoded', () => {
    const words = joined(oneOf('a = \t & &amp; &amp;lt; &copy &#64; &#x40 &nope;'), 4);
    const name = oneOf('p a br title textarea script style xmp iframe noembed noframes');
    const start = fc.tuple(name, words).map(([tag, value]) => `<${tag} href="${value}">`);
    agreeOn(
      joined(
        fc.oneof(
          words,
          start,
          name.map((tag) => `</${tag}>`),
        ),
        12,
      ),
    );
  });

  test('on which tags end which elements', () => {
    const name = oneOf(
      'a address body br button datalist dd DIV dt form h1 h3 head hr image img input li link my-tag optgroup option ' +
        'output P p rp rt script select span table tbody td textarea tfoot th thead tr ul',
    );
    const tag = fc.tuple(oneOf('< < </'), name, oneOf('> > />')).map((parts) => parts.join(''));
    agreeOn(joined(fc.oneof(tag, tag, fc.constant('x')), 25));
  });

  test('on attributes, however they are written', () => {
    const inside = joined(
      fc.constantFrom(...`a B é É _ 1 =  =" =' " ' / > < &lt; \n \f`.split(' '), ' ', ' '),
      16,
    );
    agreeOn(
      joined(
        inside.map((text) => `<b ${text}>`),
        3,
      ),
    );
  });

  test('on comments, declarations and stray marks', () => {
    agreeOn(
      joined(
        oneOf('< > ! - -- ? / x \n <!-- --> --!> <![CDATA[ ]]> <!doctype <b> </b> <script> </SCRIPT'),
        14,
      ),
    );
  });

  test('on SVG and MathML', () => {
    const piece = oneOf(
      '<svg> </svg> <svg/> <math> </math> <mi> <path/> <g> </g> <title> </title> <style> </style> <desc> <image/> <b> <![CDATA[&lt;]]> &lt;',
    );
    agreeOn(joined(piece, 14));
  });
});

test.for([
  ['a<b c="d', 'a'],
  ['<p>a</p', '[p]a[/p]'],
  ['<p>a<!-- b', '[p]a[/p]'],
  ['<script>if (a</b) {', '[script]if (a</b) {[/script]'],
  ['<plaintext></plaintext>&lt;', '[plaintext]</plaintext>&lt;[/plaintext]'],
  ['a <', 'a <'],
])('reads the unfinished %s as a browser does', ([html, events]) => {
  expect(ours(html)).toBe(events);
});

test('in SVG, any element may close itself, and foreignObject holds HTML', () => {
  expect(ours('<svg><title/><foreignObject><style><a></style></foreignObject></svg>')).toBe(
    '[svg][title][/title][foreignobject][style]<a>[/style][/foreignobject][/svg]',
  );
});

test('attributes may have the names of an object’s own members', () => {
  expect(ours('<a constructor=1 __proto__=2 toString=3>')).toBe('[a constructor=1 tostring=3][/a]');
});

test('nesting stops at 200, or 220 for links, and a script still keeps its text', () => {
  expect(ours(`${'<b>'.repeat(200)}<i>x<a>y</a>`)).toContain('[b][i][/i]x[a]y[/a][/b]');
  expect(ours(`${'<template>'.repeat(220)}<a>y<script><b></script>`)).toContain(
    '[template][a][/a]y[script]<b>[/script][/template]',
  );
});

test('stops when it is told to', () => {
  let asked = 0;
  expect(ours('a<b>c<i>d', () => ++asked > 1)).toBe('a[b]');
});

test('closes what it opens, innermost first, whatever the text', () => {
  const piece = fc.oneof(
    fc.string({ maxLength: 3 }),
    oneOf('< </ > /> " = <a <p <br <svg <form <title <td <!--'),
  );
  const isBalanced = (html) => {
    const open = [];
    walkHtml(html, {
      onopentag: (name) => open.push(name),
      onclosetag: (name) => expect(open.pop()).toBe(name),
    });
    expect(open).toEqual([]);
  };
  fc.assert(fc.property(joined(piece, 40), isBalanced), { seed: 1, numRuns: 1000 });
});
