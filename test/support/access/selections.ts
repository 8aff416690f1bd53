import {
  getNamedType,
  type GraphQLField,
  type GraphQLObjectType,
  isLeafType,
  isRequiredArgument,
} from 'graphql';

/** Fields from the top down, each with its arguments. */
export type Path = string[];

const REQUIRED = { metric: 'MOBILE_PERFORMANCE_SCORE', type: '"NS"' };
/** More than any list in the test holds. */
const FIRST = 8;

function callOf({ name, args }: GraphQLField<unknown, unknown>) {
  const given = args.flatMap((arg) => {
    if (arg.name === 'first') return `first: ${FIRST}`;
    if (!isRequiredArgument(arg)) return [];
    if (!(arg.name in REQUIRED)) throw new Error(`REQUIRED has no value for ${name}(${arg.name})`);
    return `${arg.name}: ${REQUIRED[arg.name]}`;
  });
  return given.length > 0 ? `${name}(${given.join(', ')})` : name;
}

/** A path to every field that a type leads to. A type that is met again gives its plain values, and leads no further. */
export function pathsFrom(root: GraphQLObjectType, maxDepth = Infinity): Path[] {
  const paths: Path[] = [];
  const met = new Set<GraphQLObjectType>();
  const queue: [GraphQLObjectType, Path][] = [[root, []]];
  for (const [type, above] of queue) {
    const leadsOn = (!met.has(type) || type.name.endsWith('Connection')) && above.length + 1 < maxDepth;
    met.add(type);
    for (const field of Object.values(type.getFields())) {
      const [below, path] = [getNamedType(field.type), [...above, callOf(field)]];
      if (isLeafType(below)) paths.push(path);
      // An edge's node is one of `nodes` again.
      else if (leadsOn && !(type.name.endsWith('Edge') && field.name === 'node'))
        queue.push([below as GraphQLObjectType, path]);
    }
  }
  return paths.sort();
}

export function selectionOf(paths: Path[]): string {
  if (paths.every((path) => path.length === 0)) return '';
  const fields = [...Map.groupBy(paths, ([head]) => head)].map(
    ([head, own]) => `${head} ${selectionOf(own.map((path) => path.slice(1)))}`,
  );
  return `{ ${fields.join(' ')} }`;
}

/** Whether a path goes through the field that an error names. */
export function passes(path: Path, errorPath: (string | number)[]) {
  const names = errorPath.slice(1).filter((step) => typeof step === 'string');
  return names.every((name, index) => path[index]?.split('(')[0] === name);
}
