import { expect, test } from './playground.ts';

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
});
