export interface Technology {
  name: string;
  version: string | null;
  categories: string[];
  /** Up to 100. */
  confidence: number;
  /** Such as `header server: nginx/1.27.0` or `implied by WordPress`. */
  evidence: string[];
}

export const MAX_TECHNOLOGIES = 200;
export const MAX_EVIDENCE = 5;

export function impliedBy(name: string): string {
  return `implied by ${name}`;
}

export function byName(a: { name: string }, b: { name: string }): number {
  const [left, right] = [a.name.toLowerCase(), b.name.toLowerCase()];
  return left < right ? -1 : Number(left > right);
}

/** A folder of rules as read from disk. A name may come twice, and its rules then add up. */
export interface RuleFiles {
  categories: Map<number, string>;
  technologies: [name: string, rule: Record<string, unknown>][];
}
