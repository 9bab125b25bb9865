import type { Bytes } from '../bytes.ts';
import { SortedSet } from '../collections/keyed.ts';
import { countWhile, type TreeItem } from '../collections/tree.ts';
import { parseDouble } from '../floats.ts';
import { read } from '../keyspace.ts';
import { fail, integer } from '../reply.ts';
import { cString, eachOption, int, span, syntaxError } from './arguments.ts';
import { listMembers, removeAll } from './members.ts';
import type { Handler } from './spec.ts';

type By = 'rank' | 'score' | 'lex';

/** Finds the bounds of a slice, counted from the lowest score. */
type Range = (set: SortedSet) => [from: number, to: number];

/** Whether an item lies before the cut that a bound makes. An upper bound cuts after its equals. */
type Cut = (item: TreeItem) => boolean;

function scoreCut(bound: Bytes, upper: boolean): Cut {
  const open = bound[0] === '(';
  // Here Redis uses strtod unguarded: spaces may lead, and nothing at all is zero.
  const text = cString(bound).slice(Number(open));
  const score = text === '' ? 0 : parseDouble(text.replace(/^[ \t-\r]+/, ''), true);
  if (score === undefined) fail('min or max is not a float');
  return ({ rank }) => (open === upper ? rank < score : rank <= score);
}

function lexCut(bound: Bytes, upper: boolean): Cut {
  if (/^[+-]$/.test(cString(bound))) return () => bound[0] === '+';
  if (!/^[([]/.test(bound)) fail('min or max not valid string range item');
  const member = bound.slice(1);
  return ({ name }) => ((bound[0] === '(') === upper ? name < member : name <= member);
}

function readRange(by: By, start: Bytes, stop: Bytes, reverse = false): Range {
  if (by === 'rank') {
    const bounds = [int(start), int(stop)] as const;
    return ({ size }) => {
      const [from, to] = span(...bounds, size);
      return reverse ? [size - to, size - from] : [from, to];
    };
  }
  const cut = by === 'score' ? scoreCut : lexCut;
  const low = cut(reverse ? stop : start, false);
  const high = cut(reverse ? start : stop, true);
  return ({ byScore }) => {
    const from = countWhile(byScore, low);
    return [from, Math.max(from, countWhile(byScore, high))];
  };
}

/** ZRANGE takes its kind and direction from options; the older commands have them fixed. */
export function listRange(fixedBy?: By, fixedReverse?: boolean): Handler {
  return (call, args) => {
    let by = fixedBy;
    let reverse = fixedReverse;
    let withScores = false;
    let offset = 0;
    let limit = -1;
    eachOption(args, 3, (option, value, left) => {
      if (option === 'withscores') withScores = true;
      else if (option === 'limit' && left >= 2) [offset, limit] = [int(value()), int(value())];
      else if (option === 'rev' && reverse === undefined) reverse = true;
      else if (option === 'byscore' && !by) by = 'score';
      else if (option === 'bylex' && !by) by = 'lex';
      else syntaxError();
    });
    by ??= 'rank';
    if (by === 'rank' && limit !== -1) {
      fail('syntax error, LIMIT is only supported in combination with either BYSCORE or BYLEX');
    }
    if (by === 'lex' && withScores) {
      fail('syntax error, WITHSCORES not supported in combination with BYLEX');
    }
    const range = readRange(by, args[1], args[2], reverse);
    const set = read(call, args[0], SortedSet, 'returned');
    const [from, to] = range(set);
    if (by === 'rank') offset = 0;
    const length = offset < 0 ? 0 : Math.min(to - from - offset, limit < 0 ? Infinity : limit);
    const names = reverse
      ? set.names(to - offset - length, to - offset).reverse()
      : set.names(from + offset, from + offset + length);
    return listMembers(set, names, withScores);
  };
}

export function countRange(by: By): Handler {
  return (call, [key, min, max]) => {
    const [from, to] = readRange(by, min, max)(read(call, key, SortedSet, 'value'));
    return integer(to - from);
  };
}

export function removeRange(by: By): Handler {
  return (call, [key, start, stop]) => {
    const range = readRange(by, start, stop);
    const set = read(call, key, SortedSet, 'value');
    return integer(removeAll(call, key, SortedSet, set.names(...range(set))));
  };
}
