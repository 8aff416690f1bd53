import { LiteralIndex } from './literal-index.ts';
import { literalsOfText } from './required-literals.ts';
import { type AttributeTest, type Element, matches, type Selector } from './selectors.ts';

type Entry<T> = readonly [T, Selector];

function keyTest({ tests }: Selector): AttributeTest | undefined {
  return tests.toSorted((a, b) => b.value.length - a.value.length)[0];
}

/** Files each selector under an attribute's literal, or else its tag, so that an element meets few. */
export class SelectorIndex<T> {
  readonly #byAttribute = new Map<string, LiteralIndex<Entry<T>>>();
  readonly #byTag: Map<string | null, Entry<T>[]>;

  constructor(entries: Entry<T>[]) {
    const groups = Map.groupBy(entries, ([, selector]) => keyTest(selector)?.name);
    this.#byTag = Map.groupBy(groups.get(undefined) ?? [], ([, { tag }]) => tag);
    for (const [name, group] of groups) {
      if (name === undefined) continue;
      const keyed = group.map((entry) => [entry, literalsOfText(keyTest(entry[1])?.value ?? '')] as const);
      this.#byAttribute.set(name, new LiteralIndex(keyed));
    }
  }

  forEachMatch(elements: Element[], found: (item: T, element: Element) => void): void {
    const tryAll = (element: Element, entries: readonly Entry<T>[] | undefined): void => {
      if (entries === undefined) return;
      for (const entry of entries) if (matches(element, entry[1])) found(entry[0], element);
    };
    const universal = this.#byTag.get(null);
    for (const element of elements) {
      tryAll(element, universal);
      tryAll(element, this.#byTag.get(element.name));
      for (const name in element.attributes)
        tryAll(element, this.#byAttribute.get(name)?.candidates(element.attributes[name] as string));
    }
  }
}
