import { readFileSync } from 'node:fs';
import { expectAccessible } from './accessibility.ts';
import { expect, test, type Playground } from './playground.ts';

async function openTab(app: Playground, name: string) {
  await app.button('Share').click();
  await app.button(name).click();
}

async function save(app: Playground, button: string) {
  const saved = app.page.waitForEvent('download');
  await app.button(button).click();
  return readFileSync(await (await saved).path());
}

test('a run is saved as a PNG, and as an SVG that keeps users’ text as text, inside its cards', async ({
  app,
  page,
}) => {
  await app.open('#/sandbox');
  await app.type(1, 'WATCH 库存', 'MULTI', `SET 库存 ${'很长的中文值'.repeat(30)}`);
  await app.type(2, 'SET 库存 "</text><script>&"', `ECHO ${'W'.repeat(500)}`, 'NOPE "\\x01"');
  await app.type(1, 'EXEC');
  await openTab(app, 'Image');
  await page.getByLabel('Title').fill('秒杀 <b>&\u0001');
  await expectAccessible(page);

  const png = await save(app, 'Save PNG');
  expect([png.toString('latin1', 1, 4), png.readUInt32BE(16)]).toEqual(['PNG', 1080]);

  const drawn = await page.evaluate(
    (source) => {
      const svg = new DOMParser().parseFromString(source, 'image/svg+xml').documentElement;
      document.body.append(svg);
      const cards = Array.from(svg.querySelectorAll('rect'), (card) =>
        card.getBoundingClientRect(),
      );
      const texts = [...svg.querySelectorAll('text')];
      const overflows = (text: Element) => {
        const { left, right, top, height } = text.getBoundingClientRect();
        const middle = top + height / 2;
        return cards.some(
          (card) =>
            card.top < middle && middle < card.bottom && left < card.right && card.right < right,
        );
      };
      return {
        cards: cards.length,
        foreign: svg.querySelectorAll('parsererror, script, b').length,
        text: texts.map((text) => text.textContent).join(''),
        overflowing: texts.filter(overflows).map((text) => text.textContent),
      };
    },
    String(await save(app, 'Save SVG')),
  );
  expect(drawn.cards).toBeGreaterThanOrEqual(7);
  expect(drawn).toMatchObject({ foreign: 0, overflowing: [] });
  for (const text of [
    '秒杀 <b>&\\x01',
    '</text><script>&',
    'breaks the watch on 库存',
    '(nil)',
    'Scan to replay',
  ])
    expect(drawn.text).toContain(text);
});

test('a run too long for one image is ranged @desktop', async ({ app, page }) => {
  await app.open('#/sandbox');
  await app.paste(1, 'INCR n\n'.repeat(120));
  await app.expectStep(120);
  await openTab(app, 'Image');
  await expect(page.getByText('make another from step 91')).toBeVisible();
  await expect(page.getByText('too long for one image')).toBeVisible();
  await page.getByLabel('From step').fill('91');
  await expect(page.getByRole('img', { name: /steps 91 to 120/ })).toBeVisible();
  await expect(page.getByText('too long for one image')).toBeHidden();
});

for (const form of ['Transcript', 'Table']) {
  test(`the Markdown ${form.toLowerCase()} pastes back to the same run @desktop`, async ({
    app,
    page,
  }) => {
    const logs = () => page.getByRole('log').allTextContents();
    await app.open('#/sandbox');
    await app.type(1, 'WATCH 名字', 'MULTI', 'SET 名字 "a|b `c` <br>"');
    await app.type(2, 'SET 名字 小明', 'BLPOP q 0');
    await app.type(1, 'EXEC', 'RPUSH q x', 'GET 名字');
    const before = await logs();
    expect(before).toEqual([expect.stringContaining('(nil)'), expect.stringContaining('2) "x"')]);
    await openTab(app, 'Markdown');
    await page.getByRole('radio', { name: form }).check();
    const markdown = await page.getByRole('textbox', { name: 'Markdown' }).inputValue();
    expect(markdown).toContain(form === 'Table' ? '| Step | Client 1 | Client 2 |' : '```redis');
    await expectAccessible(page);
    await app.button('Close').click();

    await page.goto('#/studio/paste');
    await page.getByRole('textbox', { name: 'Article or transcript' }).fill(markdown);
    await app.expectStep(0, 8);
    await app.next(8);
    await expect.poll(logs).toEqual(before);
  });
}
