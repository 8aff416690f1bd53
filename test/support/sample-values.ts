const SAMPLES = { text: 'é😀"\'', int: -7, bigint: 2 ** 40, float: 0.1, double: 0.1 + 0.2, boolean: false };

function sampleOf(type) {
  if (type.kind === 'timestamp') return new Date(1_700_000_000_123);
  if (type.kind === 'map') return { key: sampleOf(type.of) };
  if (type.of) return [sampleOf(type.of)];
  return type.fields ? samplesOf(type.fields) : SAMPLES[type.kind];
}

/** A value for each of these column types. */
export function samplesOf(types) {
  return Object.fromEntries(Object.entries(types).map(([name, type]) => [name, sampleOf(type)]));
}
