import type { Detection } from '../../analysis/tech/engine.ts';
import { type Change, changed } from '../../model/findings.ts';
import { byName, impliedBy, MAX_TECHNOLOGIES, type Technology } from '../../model/technology.ts';

/** Adds what was found before and could not be ruled out now: everything, if the page did not arrive whole. */
export function keepUndecided(
  previous: Technology[],
  { technologies, undecided }: Detection,
  isWhole: boolean,
): Technology[] {
  const result = new Map(technologies.map((technology) => [technology.name, technology]));
  const kept = new Set(previous.filter(({ name }) => !isWhole || undecided.includes(name)));
  for (const old of kept) {
    const current = result.get(old.name);
    result.set(old.name, current ? { ...current, version: current.version ?? old.version } : old);
    for (const other of previous) if (other.evidence.includes(impliedBy(old.name))) kept.add(other);
  }
  return [...result.values()].slice(0, MAX_TECHNOLOGIES).sort(byName);
}

/** With `isCatchingUp`, after a partial look, what is new may have been there all along. */
export function technologyChanges(
  previous: Technology[],
  current: Technology[],
  isCatchingUp: boolean,
): Change[] {
  const before = new Map(previous.map((technology) => [technology.name, technology]));
  const names = new Set(current.map(({ name }) => name));
  const label = ({ name, version }: Technology): string => (version ? `${name} ${version}` : name);
  return [
    ...current.flatMap((technology) => {
      const { name, version } = technology;
      const old = before.get(name);
      if (old === undefined)
        return isCatchingUp ? [] : changed('technology-added', null, label(technology), name);
      // Learning a version, or losing sight of it, is no change to the site.
      return old.version && version ? changed('technology-version', old.version, version, name) : [];
    }),
    ...previous.flatMap((old) =>
      names.has(old.name) ? [] : changed('technology-removed', label(old), null, old.name),
    ),
  ];
}
