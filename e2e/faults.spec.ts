import { expectAccessible } from './accessibility.ts';
import { holdBack } from './hold-back.ts';
import { expect, test } from './playground.ts';
import { asksBeforeClosing } from './stored.ts';

test.describe('faults @desktop', () => {
  test('a page that fails to arrive offers a retry', async ({ app, page }) => {
    await app.open('#/lesson/transfer/2');
    await page.route('**/SandboxPage-*.js', (route) => route.fulfill({ status: 404 }));
    await page.getByRole('link', { name: 'Sandbox' }).click();
    await expect(page.getByRole('alert')).toContainText('did not load');
    await page.unrouteAll();
    await app.button('Retry').click();
    await expect(app.button('Undo')).toBeVisible();
    await page.goBack();
    await app.expectStep(2);
  });

  test('Lua that fails to arrive keeps the run, and a retry sends the script', async ({
    app,
    context,
  }) => {
    await app.open('#/sandbox');
    await app.type(1, 'SET a 1');
    await context.route('**/*.wasm', (route) => route.abort());
    await app.type(1, `EVAL "return redis.call('INCR', 'a')" 0`);
    await expect(await app.log(1)).toContainText('this was not sent');
    await context.unrouteAll();
    await app.button('Retry').click();
    await expect(await app.log(1)).toContainText('(integer) 2');
  });

  test('a crashed worker restarts from the run', async ({ app, page }) => {
    await app.open('#/sandbox');
    await app.type(1, 'SET a 1', 'MULTI', 'INCR a');
    expect(page.workers()).toHaveLength(1);
    const crashed = page.workers()[0]!;
    await crashed.evaluate(() => void setTimeout(() => self.reportError(new Error('crash'))));
    await expect.poll(() => page.workers().includes(crashed), 'the worker ends').toBe(false);
    await app.type(1, 'EXEC');
    await expect(await app.log(1)).toContainText('1) (integer) 2');
    await expect.poll(() => page.workers().length, 'another takes over').toBe(1);
  });

  test('a worker that dies with no word is replaced', async ({ app, page }) => {
    await app.open('#/sandbox');
    await app.type(1, 'SET a 1');
    expect(page.workers()).toHaveLength(1);
    const dying = page.workers()[0]!;
    await dying.evaluate(() => void setTimeout(() => self.close()));
    await expect.poll(() => page.workers().includes(dying), 'the worker ends').toBe(false);
    await app.type(2, 'INCR a');
    await expect(await app.log(2)).toContainText('(integer) 2');
  });

  test('Lua that stalls is said to, and stopping frees the other terminals', async ({
    app,
    page,
    context,
  }) => {
    await app.open('#/sandbox');
    await context.route('**/*.wasm', () => undefined);
    for (const [client, line] of ['EVAL "return 1" 0', 'PING'].entries()) {
      await (await app.input(client + 1)).fill(line);
      await page.keyboard.press('Enter');
    }
    await expect(app.button('Stop waiting')).toBeVisible();
    await expect(await app.terminal(2)).toContainText('PINGNot answered yet.');
    expect(await asksBeforeClosing(page)).toBe(true);
    await expectAccessible(page);
    await app.button('Stop waiting').click();
    await expect(await app.log(1)).toContainText('this was not sent');
    await expect(await app.log(2)).toContainText('PONG');
    await expect(page.getByText('Still waiting')).toBeHidden();
  });

  test('a page that stalls says that it is loading', async ({ app, page }) => {
    const release = await holdBack(page, '**/SandboxPage-*.js');
    await page.goto('#/sandbox');
    await expect(page.getByText('Still loading…')).toBeVisible();
    await release();
    await expect(app.button('Undo')).toBeVisible();
    await expect(page.getByText('Still loading…')).toBeHidden();
  });

  test('a script that once ran is kept on a much slower replay', async ({ app, page, context }) => {
    await app.open('#/sandbox');
    await app.type(1, `EVAL "return redis.call('INCR', 'a')" 0`);
    await expect(await app.log(1)).toContainText('(integer) 1');
    // The engine's worker now takes three seconds over each script.
    await context.route('**/engine.worker-*.js', async (route) => {
      const slow = `{ const post = self.postMessage; self.postMessage = (message) => {
        post(message);
        if (message.suspect !== undefined) for (const end = Date.now() + 3000; Date.now() < end; );
      }; }`;
      const response = await route.fetch();
      await route.fulfill({ response, body: slow + (await response.text()) });
    });
    await page.reload();
    await expect(await app.log(1)).toContainText('(integer) 1');
    await app.type(2, 'EVAL "return 1" 0');
    await expect(await app.log(2)).toContainText('ran longer');
  });
});
