schema: schema.graphql
config:
  strictScalars: true
  useTypeImports: true
  enumsAsTypes: true
  scalars:
    DateTime: string
    ToolData: Record<string, unknown>
generates:
  src/cli/generated/operations.ts:
    documents: src/cli/*.graphql
    plugins: [typescript-operations, typed-document-node]
  test/generated/operations.ts:
    # GraphiQL's examples are here so that a test can run each of them.
    documents: [test/**/*.graphql, src/server/graphiql/examples.ts]
    plugins: [typescript-operations, typed-document-node]
  dashboard/src/generated/operations.ts:
    documents: dashboard/src/**/*.graphql
    plugins: [typescript-operations, typed-document-node]
    # As strings, so that graphql-js stays out of the bundle.
    config:
      documentMode: string
