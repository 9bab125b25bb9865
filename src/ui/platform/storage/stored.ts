import { looseObject, number, safeParse, type GenericSchema } from 'valibot';

/** Why something could not be kept. What was unreadable or newer is never overwritten. */
export type StorageTrouble = 'blocked' | 'full' | 'slow' | 'unreadable' | 'newer';

export type Stored<Value> =
  { value: Value; trouble?: never } | { value?: never; trouble: StorageTrouble };

export interface Format<Value> {
  readonly version: number;
  readonly schema: GenericSchema<unknown, Value>;
}

export function readFormat<Value>(
  { version, schema }: Format<Value>,
  data: unknown,
): Stored<Value> {
  const stamp = safeParse(looseObject({ version: number() }), data);
  if (stamp.success && stamp.output.version > version) return { trouble: 'newer' };
  const content = safeParse(schema, data);
  return stamp.success && content.success ? { value: content.output } : { trouble: 'unreadable' };
}

export function readJson<Value>(format: Format<Value>, json: string): Stored<Value> {
  try {
    return readFormat(format, JSON.parse(json));
  } catch {
    return { trouble: 'unreadable' };
  }
}

export function troubleOf(error: unknown): StorageTrouble {
  return error instanceof Error && error.name === 'QuotaExceededError' ? 'full' : 'blocked';
}
