import { AFTER_ALL, type Condition } from '../../../model/search.ts';
import { between, type Bits, both, either, without } from './bits.ts';
import { textTerm } from './layout.ts';
import type { ListCache } from './list-cache.ts';
import type { Snapshot } from './snapshot.ts';

/** The live rows for which a condition is true, and false. For the rest it is unknown. */
export interface Truth {
  yes: Bits;
  no: Bits;
}

/** Evaluates conditions on all rows at once. A condition that a query holds twice is evaluated once. */
export function evaluator(snapshot: Snapshot, lists: ListCache): (condition: Condition) => Truth {
  const { live } = snapshot;
  const done = new Map<Condition, Truth>();
  const split = (found: Bits, known: Bits): Truth => ({ yes: both(found, live), no: without(known, found) });

  function evaluate(condition: Condition): Truth {
    switch (condition.kind) {
      case 'and':
      case 'or': {
        const isAnd = condition.kind === 'and';
        let [all, any] = [live, snapshot.none()];
        for (const { yes, no } of condition.of.map(truthOf))
          [all, any] = [both(all, isAnd ? yes : no), either(any, isAnd ? no : yes)];
        return isAnd ? { yes: all, no: any } : { yes: any, no: all };
      }
      case 'not': {
        const { yes, no } = truthOf(condition.of);
        return { yes: no, no: yes };
      }
      case 'unknown': {
        const { yes, no } = truthOf(condition.of);
        return split(without(live, either(yes, no)), live);
      }
      case 'masked': {
        const { yes, no } = truthOf(condition.of);
        const shown = truthOf(condition.shownWhere).yes;
        return { yes: both(yes, shown), no: both(no, shown) };
      }
      case 'tokens':
      case 'span': {
        const { column, known } = condition;
        const found =
          condition.kind === 'span'
            ? snapshot.holdingBetween(column, condition.from, condition.to)
            : snapshot.holding(column, condition.anyOf);
        return split(found, known === null ? live : snapshot.holding(column, [known]));
      }
      case 'text': {
        const { column, anyOf } = condition;
        const terms = anyOf.map((value) => textTerm(column, value));
        return split(snapshot.holding(column, terms), snapshot.holding(column, [column]));
      }
      case 'range': {
        const values = snapshot.numbers(condition.column);
        const known = between(live, values, -Infinity, Infinity);
        return split(between(known, values, condition.gte ?? -Infinity, condition.lte ?? Infinity), known);
      }
      case 'prefix': {
        const bounds = [condition.prefix, condition.prefix + AFTER_ALL];
        if (condition.prefix === '') return split(live, live);
        return split(snapshot.select('domain_search s WHERE name >= ? AND name < ?', bounds), live);
      }
      case 'listed':
        return split(lists.rowsOf(snapshot, condition), live);
    }
  }

  function truthOf(condition: Condition): Truth {
    const truth = done.get(condition) ?? evaluate(condition);
    done.set(condition, truth);
    return truth;
  }
  return truthOf;
}
