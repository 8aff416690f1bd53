import { GraphQLScalarType } from 'graphql';
import { GraphQLISODateTime } from 'type-graphql';

export const DateTime = new GraphQLScalarType({
  ...GraphQLISODateTime.toConfig(),
  name: 'DateTime',
  description: 'An instant in UTC, such as 2026-01-15T09:30:00.000Z.',
  extensions: {},
});
