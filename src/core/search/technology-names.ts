import { readRuleFiles } from '../../datasources/tech-rules.ts';
import { messageOf, Refusal } from '../../model/errors.ts';
import { plainText } from '../../model/filter-values.ts';
import { compareNames } from '../../model/search.ts';

export interface TechnologyName {
  name: string;
  categories: string[];
}

/** 0 for a name that starts with the text, 1 if a later word of it does, else null. */
function rankOf(name: string, text: string): number | null {
  for (let at = name.indexOf(text); at >= 0; at = name.indexOf(text, at + 1))
    if (!/[\p{L}\d]/u.test(name.charAt(at - 1))) return Math.sign(at);
  return null;
}

/** The technologies that the rules can detect, read when first needed. */
export class TechnologyNames {
  readonly #rulesDir: string | null;
  #byLowerCase: Promise<Map<string, TechnologyName>> | null = null;

  constructor(rulesDir: string | null) {
    this.#rulesDir = rulesDir;
  }

  /** Names that start with the text, then those with a word that does; of each, the shortest first. */
  async suggestions(prefix: string, first: number): Promise<TechnologyName[]> {
    const text = plainText(prefix, ['prefix']);
    const ranked = [...(await this.#read())].flatMap(([key, technology]) => {
      const rank = rankOf(key, text);
      return rank === null ? [] : { rank, key, technology };
    });
    return ranked
      .sort((a, b) => a.rank - b.rank || a.key.length - b.key.length || compareNames(a.key, b.key))
      .slice(0, first)
      .map(({ technology }) => technology);
  }

  /** Gives a technology or category its capitals back. Without readable rules, it stays in lower case. */
  async speller(): Promise<(lowerCase: string) => string> {
    const known = await this.#read().catch(() => new Map<string, TechnologyName>());
    const categories = new Set([...known.values()].flatMap((technology) => technology.categories));
    return (text) =>
      known.get(text)?.name ?? [...categories].find((name) => name.toLowerCase() === text) ?? text;
  }

  #read(): Promise<Map<string, TechnologyName>> {
    return (this.#byLowerCase ??= readRuleFiles(this.#rulesDir).then(
      ({ technologies, categories }) =>
        new Map(
          technologies
            .filter(([, { cats }]) => Array.isArray(cats))
            .map(([name, { cats }]) => [
              name.toLowerCase(),
              { name, categories: (cats as number[]).flatMap((id) => categories.get(id) ?? []) },
            ]),
        ),
      (error: unknown) => {
        this.#byLowerCase = null;
        throw new Refusal('INVALID', messageOf(error));
      },
    ));
  }
}
