import { expect, test } from './playground.ts';

test('undo, redo and a reset that can be undone, also after a reload', async ({ app, page }) => {
  await app.open('#/sandbox');
  await app.type(1, 'SET a 1', 'INCR a');
  await app.button('Undo').click();
  await app.expectStep(1, 2);
  await expect(app.guide).toContainText('The clock is paused');
  await app.button('Redo').click();
  await app.button('Reset').click();
  await app.expectStep(0, 0);
  await page.reload();
  await app.button('Undo').click();
  await expect(await app.log(1)).toContainText('(integer) 2');
});

test('typing over later steps can be taken back', async ({ app }) => {
  await app.open('#/sandbox');
  await app.type(1, 'SET a 1', 'INCR a');
  await app.button('Undo').click();
  await app.expectStep(1, 2);
  await app.type(1, 'DECR a');
  await app.button('Restore the run').click();
  await expect(await app.log(1)).toContainText('INCR a(integer) 2');
});

test('up to six clients, and a disconnect drops the queue', async ({ app }) => {
  await app.open('#/sandbox');
  for (let added = 0; added < 4; added++) await app.button('Add client').click();
  await expect(app.button('Add client')).toBeDisabled();
  await app.type(6, 'MULTI', 'SET a 1');
  await (await app.terminal(6)).getByRole('button', { name: 'Disconnect' }).click();
  await app.type(6, 'EXEC');
  await expect((await app.log(6)).getByText('ERR EXEC without MULTI')).toBeInViewport();
  await expect((await app.timeline()).getByRole('button', { name: /^4 EXEC/ })).toBeInViewport();
});

test('the clock runs by itself, unnumbered, and a replay is exact', async ({ app, page }) => {
  await app.open('#/sandbox');
  await app.type(1, 'SET long v EX 100', 'SET short v PX 400');
  await expect((await app.server()).getByRole('row', { name: /short/ })).toContainText('expired');
  await app.type(1, 'PTTL long');
  await app.expectStep(3, 3);
  const before = await (await app.log(1)).innerText();
  expect(Number(/\(integer\) (\d+)/.exec(before)?.[1])).toBeLessThan(99_700);
  await page.reload();
  await expect(await app.log(1)).toHaveText(before, { useInnerText: true });
});

test('the clock can be paused and advanced', async ({ app }) => {
  await app.open('#/sandbox');
  const server = await app.server();
  await app.button('Pause clock').click();
  await app.type(1, 'SET k v EX 30');
  await (await app.server()).getByText('Advance').click();
  await app.button('+10 s').click();
  await expect(server.getByRole('row', { name: /k string/ })).toContainText('20 s');
  await server.getByText('Advance').click();
  await app.button('Until something expires').click();
  await expect(server).toContainText('expired');
});

test('a reset clears the terminal’s own lines, and the key search still filters', async ({
  app,
}) => {
  await app.open('#/sandbox');
  await app.type(1, 'get "a');
  await app.type(1, `MSET ${Array.from({ length: 60 }, (_, key) => `k${key} 1`).join(' ')}`);
  await (await app.server()).getByRole('searchbox').fill('k59');
  await app.button('Reset').click();
  await app.expectStep(0, 0);
  await expect(await app.log(1)).toBeEmpty();
  await app.button('Undo').click();
  await expect(await app.server()).toContainText('1 of 60 keys');
});

test('a key search that outlives a visit to another page is still in sight', async ({
  app,
  page,
}) => {
  await app.open('#/sandbox');
  await app.type(1, `MSET ${Array.from({ length: 60 }, (_, key) => `k${key} 1`).join(' ')}`);
  await (await app.server()).getByRole('searchbox').fill('k59');
  await expect(page.getByRole('rowheader')).toHaveText([/^k59/]);
  await page.goto('#/course');
  await app.open('#/sandbox');
  await app.button('Reset').click();
  await app.type(1, 'MSET a 1 b 2');
  await expect(await app.server()).toContainText('No key has that in its name');
  await page.getByRole('searchbox').clear();
  await expect(page.getByRole('rowheader')).toHaveText([/^a/, /^b/]);
});
