import { payloadOf } from '../../../link/link.ts';
import { stepOf } from '../../../run/scene.ts';
import type { Showing } from '../../stage/context.ts';
import { publish } from '../share/publish.ts';
import { hashOf, runOf, targetOf } from '../share/target.ts';

/**
 * Where the whole site shows what the embed does, with the reader's own code and commands.
 * Undefined if the embed's own address does that, or if no address can hold it.
 */
export async function onwardHash(
  showing: Showing,
  inSandbox: boolean,
): Promise<string | undefined> {
  const { frame, away } = showing;
  const source = showing.source ?? away?.from;
  const own = away?.own ?? (inSandbox && frame.step > 0 ? frame.scene : undefined);
  const target = source && (await targetOf(publish({ ...showing, source })));
  const page = target && hashOf(target);
  if (!own) return page;

  const scene = { ...frame.scene, actions: own.actions, position: own.position };
  const typed = { ...showing, source: undefined, frame: { ...frame, scene } };
  const payload = await payloadOf({ ...runOf(publish(typed)), step: stepOf(scene) });
  if (payload === undefined) return page;
  return page ? `#/with/${payload}${page.slice(1)}` : `#/s/${payload}`;
}
