import {
  type DocumentNode,
  type ExecutionResult,
  getNamedType,
  getVariableValues,
  type GraphQLInputType,
  GraphQLScalarType,
  type GraphQLSchema,
  isEnumType,
  isInputObjectType,
  Kind,
  type OperationDefinitionNode,
  parseType,
  separateOperations,
  typeFromAST,
  TypeInfo,
  valueFromAST,
  type ValueNode,
  type VariableDefinitionNode,
  type VariableNode,
  visit,
  visitWithTypeInfo,
} from 'graphql';
import { compileQuery, isCompiledQuery } from 'graphql-jit';

/** Null leaves the request to graphql-js: its input is bad, or it cannot be compiled safely. */
export type CompiledOperation = (
  context: unknown,
  variables: Record<string, unknown>,
) => Promise<ExecutionResult | null>;

/** Stands in for a type whose values graphql-js has already coerced. */
const COERCED = new GraphQLScalarType({ name: 'AlreadyCoerced' });

interface Lifted {
  variable: VariableNode;
  value: ValueNode;
  type: GraphQLInputType;
}

function asCoerced(variable: VariableNode): VariableDefinitionNode {
  return { kind: Kind.VARIABLE_DEFINITION, variable, type: parseType(COERCED.name) };
}

/** Turns each object or list argument into a variable, and marks input objects and enums as already coerced. */
function liftInputs(
  schema: GraphQLSchema,
  document: DocumentNode,
): { rewritten: DocumentNode; lifted: Lifted[] } {
  const types = new TypeInfo(schema);
  const lifted: Lifted[] = [];
  const withVariables = visit(
    document,
    visitWithTypeInfo(types, {
      Argument: {
        leave(node) {
          const type = types.getInputType();
          if (!type || (node.value.kind !== Kind.OBJECT && node.value.kind !== Kind.LIST)) return undefined;
          // A dollar sign cannot occur in a client's own variable names.
          const variable: VariableNode = {
            kind: Kind.VARIABLE,
            name: { kind: Kind.NAME, value: `lifted$${lifted.length}` },
          };
          lifted.push({ variable, value: node.value, type });
          return { ...node, value: variable };
        },
      },
    }),
  );
  const rewritten = visit(withVariables, {
    OperationDefinition(node) {
      const own = (node.variableDefinitions ?? []).map((definition) => {
        const type = getNamedType(typeFromAST(schema, definition.type));
        // An enum's coerced value need not be one of its names, so it cannot be coerced twice.
        return isInputObjectType(type) || isEnumType(type) ? asCoerced(definition.variable) : definition;
      });
      return { ...node, variableDefinitions: [...own, ...lifted.map(({ variable }) => asCoerced(variable))] };
    },
  });
  return { rewritten, lifted };
}

/** With @skip or @include, graphql-jit can drop the fields of a fragment that is used twice. */
function hasDirective(document: DocumentNode): boolean {
  let isFound = false;
  visit(document, { Directive: () => void (isFound = true) });
  return isFound;
}

/**
 * Compiles a valid operation with graphql-jit, but leaves its inputs to graphql-js. graphql-jit overflows the stack
 * on a recursive input type, and reads an omitted variable inside an object as null, which would clear a field.
 */
export function compileOperation(
  schema: GraphQLSchema,
  whole: DocumentNode,
  operation: OperationDefinitionNode,
): CompiledOperation {
  const document = separateOperations(whole)[operation.name?.value ?? ''] ?? whole;
  if (hasDirective(document)) return () => Promise.resolve(null);
  const { rewritten, lifted } = liftInputs(schema, document);
  const getType = (name: string): unknown => (name === COERCED.name ? COERCED : schema.getType(name));
  const schemaToCompile = Object.create(schema, { getType: { value: getType } }) as GraphQLSchema;
  const compiled = compileQuery(schemaToCompile, rewritten);

  return async (contextValue, variableValues) => {
    const { coerced } = getVariableValues(schema, operation.variableDefinitions ?? [], variableValues, {
      maxErrors: 1,
    });
    const inputs = lifted.map(
      ({ variable, value, type }) => [variable.name.value, valueFromAST(value, type, coerced)] as const,
    );
    if (!coerced || !isCompiledQuery(compiled) || inputs.some(([, value]) => value === undefined))
      return null;
    return compiled.query(undefined, contextValue, { ...coerced, ...Object.fromEntries(inputs) });
  };
}
