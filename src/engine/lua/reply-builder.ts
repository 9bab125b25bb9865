import type { Bytes } from '../bytes.ts';
import { array, bulk, error, integer, NIL, status, type Reply } from '../reply.ts';
import { exhaustMemory } from './machine.ts';
import { toLong } from './numbers.ts';

/** A table that contains itself would otherwise never end. */
const MAX_DEPTH = 200;

/** Builds a script's reply from the pieces that the prelude sends. */
export class ReplyBuilder {
  private readonly open: Reply[][] = [];
  private items: Reply[] = [];
  /** After `redis.setresp(3)`, false is a boolean and no longer stands for nil. */
  resp3 = false;

  get reply(): Reply | undefined {
    return this.items[0];
  }

  add(kind: Bytes, text: Bytes = ''): void {
    if (kind === 'open') {
      if (this.open.push(this.items) > MAX_DEPTH) exhaustMemory();
      this.items = [];
    } else if (kind === 'close') {
      const closed = array(this.items);
      this.items = this.open.pop() ?? [];
      this.items.push(closed);
    } else {
      this.items.push(this.leaf(kind, text));
    }
  }

  private leaf(kind: Bytes, text: Bytes): Reply {
    switch (kind) {
      case 'bulk':
        return bulk(text);
      case 'integer':
        return integer(toLong(text));
      case 'status':
        return status(text.replace(/[\r\n]/g, ' '));
      case 'error':
        return error(withoutFinalBreaks(text));
      case 'true':
        return integer(1);
      case 'false':
        return this.resp3 ? integer(0) : NIL;
      default:
        return NIL;
    }
  }
}

function withoutFinalBreaks(text: Bytes): Bytes {
  let end = text.length;
  while (text[end - 1] === '\r' || text[end - 1] === '\n') end--;
  return text.slice(0, end);
}
