import { test as base, expect, type Page } from '@playwright/test';

export { expect };

/** The stage as a visitor works it, at either size. */
export class Playground {
  readonly page: Page;

  constructor(page: Page) {
    this.page = page;
  }

  async open(address: string) {
    await this.page.goto(address);
    await expect(this.page.locator('.stage-layout')).toBeVisible();
  }

  button(name: string | RegExp) {
    return this.page.getByRole('button', { name, exact: true });
  }

  /** On a phone a pane is one tap away; on a desktop it is there already. */
  private async pane(tab: string, region: string) {
    const button = this.page
      .getByRole('group', { name: 'Panes' })
      .getByRole('button', { name: tab });
    if (await button.isVisible()) await button.click();
    return this.page.getByRole('region', { name: region, exact: true });
  }

  terminal(client: number) {
    return this.pane(`Client ${client}`, `Client ${client}`);
  }

  server() {
    return this.pane('Server', 'Inside the server');
  }

  timeline() {
    return this.pane('Timeline', 'Timeline');
  }

  async log(client: number) {
    return (await this.terminal(client)).getByRole('log');
  }

  async input(client: number) {
    return (await this.terminal(client)).getByRole('textbox');
  }

  /** Types each line and waits for its echo. */
  async type(client: number, ...lines: string[]) {
    const [input, log] = [await this.input(client), await this.log(client)];
    for (const line of lines) {
      const before = await log.innerHTML();
      await input.fill(line);
      await input.press('Enter');
      await expect.poll(() => log.innerHTML()).not.toBe(before);
    }
  }

  async paste(client: number, text: string) {
    await (
      await this.input(client)
    ).evaluate((input, pasted) => {
      const clipboardData = new DataTransfer();
      clipboardData.setData('text/plain', pasted);
      input.dispatchEvent(
        new ClipboardEvent('paste', { clipboardData, bubbles: true, cancelable: true }),
      );
    }, text);
  }

  async next(times = 1) {
    for (let pressed = 0; pressed < times; pressed++) await this.button(/^(Next|下一步)$/).click();
  }

  async expectStep(step: number, last: number | string = '\\d+') {
    await expect(this.page.locator('.timeline-count')).toHaveText(
      new RegExp(`^${step} / ${last}$`),
    );
  }

  get guide() {
    return this.page.locator('.side');
  }
}

export const test = base.extend<{ app: Playground }>({
  // Every test also fails on an uncaught error in any tab, or a request that leaves this machine.
  context: async ({ context }, run) => {
    const faults: string[] = [];
    context.on('weberror', (fault) => faults.push(fault.error().message));
    context.on('request', (request) => {
      const { protocol, hostname } = new URL(request.url());
      if (protocol.startsWith('http') && !['127.0.0.1', 'localhost'].includes(hostname))
        faults.push(request.url());
    });
    await run(context);
    expect(faults).toEqual([]);
  },
  app: ({ page }, run) => run(new Playground(page)),
});
