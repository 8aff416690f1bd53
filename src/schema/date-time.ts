import { GraphQLScalarType } from 'graphql';
import { GraphQLISODateTime } from 'type-graphql';

export const DateTime = new GraphQLScalarType({
  name: 'DateTime',
  description: 'An instant in UTC, such as 2026-01-15T09:30:00.000Z.',
  serialize: (value) => (value as Date).toISOString(),
  parseValue: GraphQLISODateTime.parseValue,
  parseLiteral: GraphQLISODateTime.parseLiteral,
});
