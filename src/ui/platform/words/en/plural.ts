import { digits, type Count } from '../count.ts';

export function isOne(count: Count): boolean {
  return Number(count) === 1;
}

export function plural(count: Count, one: string, many = `${one}s`): string {
  return `${digits(count)} ${isOne(count) ? one : many}`;
}
