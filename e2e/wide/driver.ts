/** The little that is asked of classic WebDriver and of WebDriver BiDi. */
export interface Driver {
  goto(url: string): Promise<unknown>;
  reload(): Promise<unknown>;
  evaluate<Result>(expression: string): Promise<Result>;
  /** Both protocols spell actions alike. */
  act(device: 'key' | 'pointer', actions: object[]): Promise<unknown>;
  /** A PNG, in base64. */
  screenshot(): Promise<string>;
  quit(): Promise<unknown>;
}

export const WINDOW = { width: 1366, height: 900 };
