// Random work in two tabs, with reloads at any moment and storage that lags or fills up. The oracle is a
// plain list of everything that was on screen; it knows nothing of how versions are kept.

import fc from 'fast-check';
import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { atStep } from '../../../run/scene.ts';
import { moveAction } from '../../../run/what-if.ts';
import { FakeBrowser } from '../../platform/history/testing.ts';
import { saveText } from '../../platform/history/typing.ts';
import { isRun, latestOf, latestSandbox, textOf } from '../../platform/history/version.ts';
import { createSaver, runIn, sceneIn } from './saved.ts';
import { adopt, redo, reset, restore, resume, sandboxRules, settle, undo } from './scene.ts';

beforeEach(() => void vi.useFakeTimers({ toFake: ['Date', 'performance'] }));
afterEach(() => void vi.useRealTimers());

const KINDS = [
  ...Array(4).fill('type'),
  ...Array(3).fill('undo'),
  ...'redo reset restore move jump resume idle reload arrive full open write write cut'.split(' '),
];
const deeds = fc.array(
  fc.record({ tab: fc.nat(1), kind: fc.constantFrom(...KINDS), a: fc.nat(99), b: fc.nat(99) }),
  { minLength: 30, maxLength: 90 },
);

const commandsOf = (actions) =>
  actions.flatMap(({ client, argv }) => (argv ? `${client}> ${argv.join(' ')}\n` : [])).join('');

async function openTab(browser, shown) {
  const history = await browser.open();
  const { versions } = history.store.getState();
  const version = versions.find(({ id }) => id === shown) ?? latestSandbox(versions);
  const scene = sceneIn(version, versions);
  return { history, scene, shown: version?.id, save: createSaver(history, scene, version) };
}

function moveStep(scene, from, to) {
  const [moved, { length }] = [scene.actions[from % scene.actions.length], scene.actions];
  if (!moved) return scene;
  const actions = moveAction(scene.actions, from % length, to % length);
  const whatIf = { moved, original: scene.whatIf?.original ?? scene.actions };
  return sandboxRules.moved({ ...scene, actions, whatIf }, scene);
}

function changeScene({ scene, history }, { kind, a, b }, token) {
  const { versions } = history.store.getState();
  switch (kind) {
    case 'type':
      return sandboxRules.add(scene, {
        kind: 'command',
        client: 1 + (a % 3),
        argv: ['SET', 'k', token],
      });
    case 'move':
      return moveStep(scene, a, b);
    case 'jump':
      return sandboxRules.moved(atStep(scene, a % 8), scene);
    case 'open': {
      const run = runIn(versions[a % versions.length]);
      return run ? adopt(scene, run) : scene;
    }
    default:
      return { undo, redo, reset, restore, resume, idle: settle }[kind](scene);
  }
}

function changeDraft({ history }, { kind, a, b }, token) {
  const latest = latestOf(history.store.getState().versions, 'draft/a');
  const lines = latest ? textOf(latest.content).split(/(?<=\n)/) : [];
  const at = a % (lines.length + 1);
  const text = lines.toSpliced(at, b % 3, ...(kind === 'write' ? [`${token}\n`] : [])).join('');
  saveText(history, 'draft/a', { kind: 'lesson', text, mends: [], edited: 0, deleted: false });
  return text;
}

function hasInOrder(whole, part) {
  const lines = whole.split('\n').values();
  return part.split('\n').every((line) => {
    for (let next = lines.next(); !next.done; next = lines.next())
      if (next.value === line) return true;
    return line === '';
  });
}

test('everything that was once on screen can still be reached', async () => {
  const property = fc.asyncProperty(deeds, async (list) => {
    const browser = new FakeBrowser();
    const tabs = [await openTab(browser), await openTab(browser)];
    const [runs, drafts] = [new Set(), new Set()];
    for (const [turn, deed] of list.entries()) {
      const tab = tabs[deed.tab];
      vi.advanceTimersByTime(deed.b);
      if (deed.kind === 'arrive') await browser.settle(deed.a % 12);
      else if (deed.kind === 'full') browser.full = !browser.full;
      else if (deed.kind === 'write' || deed.kind === 'cut')
        // Of one length, so that no line is another with a character typed into it.
        drafts.add(changeDraft(tab, deed, `line${100 + turn}`));
      else if (deed.kind === 'reload') {
        browser.close(tab.history);
        tabs[deed.tab] = await openTab(browser, tab.shown);
        const { versions } = tabs[deed.tab].history.store.getState();
        // Unless the other tab has carried its run on, a tab comes back as it was.
        if (versions.some(({ id }) => id === tab.shown))
          expect(commandsOf(tabs[deed.tab].scene.actions)).toBe(commandsOf(tab.scene.actions));
      } else {
        tab.scene = changeScene(tab, deed, `v${turn}`);
        tab.shown = tab.save(tab.scene)?.id;
        runs.add(commandsOf(tab.scene.actions));
      }
    }
    for (const { history } of tabs) browser.close(history);

    const { versions } = (await browser.open()).store.getState();
    const keptRuns = versions
      .filter(({ content }) => isRun(content))
      .map((each) => commandsOf(runIn(each).actions));
    const keptDrafts = versions
      .filter(({ content }) => !isRun(content))
      .map(({ content }) => textOf(content));
    expect(
      [...runs].filter((run) => run && !keptRuns.some((kept) => kept.startsWith(run))),
    ).toEqual([]);
    expect(
      [...drafts].filter((text) => text && !keptDrafts.some((kept) => hasInOrder(kept, text))),
    ).toEqual([]);
  });
  await fc.assert(property, { seed: 11, numRuns: 300 });
});
