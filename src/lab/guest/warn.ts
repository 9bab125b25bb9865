import type { Warning } from '../errors.ts';
import { state } from './state.ts';

export function warn(cause: Warning['cause'], line: number | undefined): void {
  const warnings = (state.output.warnings ??= []);
  if (!warnings.some((each) => each.cause === cause && each.line === line)) {
    warnings.push({ cause, line });
  }
}
