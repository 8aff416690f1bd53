import { expect, test } from 'vitest';
import { csvLine } from '../../src/model/csv.ts';

test('cells are quoted, and none runs as a formula', () => {
  expect(csvLine(['a', null, 'b,"c"', 'd;=1'])).toBe(`a,,"b,""c""","d;'=1"\r\n`);
  expect(csvLine(['=1', '+1', '-1', '@a', ' =1', '＝1', '\t1'])).toBe(`'=1,'+1,'-1,'@a,' =1,'＝1,"'\t1"\r\n`);
});
