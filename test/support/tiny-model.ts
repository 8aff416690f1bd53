// A real ONNX model of one Gather node and its tokenizer: each group of words shares an axis, and other words are zero.
const GROUPS = [
  ['hotel', 'ryokan'],
  ['lawyers', 'bengoshi'],
];
const WORDS = ['[UNK]', ...GROUPS.flat()];

const varint = (value: number): number[] =>
  value < 128 ? [value] : [(value & 127) | 128, ...varint(value >> 7)];

/** One field of a protocol buffer. The numbers below are those of onnx.proto. */
function field(id: number, ...parts: (number | string | Buffer)[]): Buffer {
  if (typeof parts[0] === 'number') return Buffer.from([id << 3, ...varint(parts[0])]);
  const body = Buffer.concat(parts.map((part) => Buffer.from(part as string)));
  return Buffer.concat([Buffer.from([(id << 3) | 2, ...varint(body.length)]), body]);
}

const [FLOAT, INT64] = [1, 7];
const port = (id: number, name: string, type: number): Buffer =>
  field(id, field(1, name), field(2, field(1, field(1, type))));
const table = Float32Array.from(WORDS.flatMap((word) => GROUPS.map((group) => Number(group.includes(word)))));

const graph = field(
  7,
  field(1, field(1, 'table'), field(1, 'input_ids'), field(2, 'last_hidden_state'), field(4, 'Gather')),
  field(2, 'tiny'),
  field(
    5,
    field(1, WORDS.length),
    field(1, GROUPS.length),
    field(2, FLOAT),
    field(8, 'table'),
    field(9, Buffer.from(table.buffer)),
  ),
  port(11, 'input_ids', INT64),
  port(12, 'last_hidden_state', FLOAT),
);

const tokenizer = {
  added_tokens: [],
  normalizer: { type: 'Lowercase' },
  pre_tokenizer: { type: 'BertPreTokenizer' },
  post_processor: null,
  decoder: null,
  model: {
    type: 'WordPiece',
    unk_token: '[UNK]',
    continuing_subword_prefix: '##',
    vocab: Object.fromEntries(WORDS.map((word, id) => [word, id])),
  },
};

export const TINY_MODEL = {
  'tokenizer.json': Buffer.from(JSON.stringify(tokenizer)),
  'model.onnx': Buffer.concat([field(1, 8), graph, field(8, field(2, 17))]),
};
