// From what the stage shows to the address that shows it again.

import { payloadOf, type SharedRun } from '../../../link/link.ts';
import type { Showing, Source } from '../../stage/context.ts';

/** Some chat apps cut a message at this length. */
export const SAFE_LINK_LENGTH = 2000;
/** Mail and chat apps rarely keep a longer link whole, so it gives way to a file. */
export const MAX_LINK_LENGTH = 8000;

/** The page that shows something, named as the embed element's attributes name it. */
export type Target =
  | { readonly kind: 'lesson'; readonly value: string; readonly step: number }
  | { readonly kind: 'page' | 'link'; readonly value: string };

export function runOf({ frame, title }: Showing): SharedRun {
  const { start, actions, setup, clients } = frame.scene;
  return { kind: 'run', step: frame.step, title, clients, setup, start, actions };
}

export function runAlone(showing: Showing): Showing {
  return { ...showing, source: undefined, task: undefined };
}

/** A scenario holds its student's programs. An attempt's run is followed by its challenge's address. */
async function answerTarget(showing: Showing, task: Source): Promise<Target | undefined> {
  const page = await targetOf({ ...showing, source: task, task: undefined }, 0);
  if (!page) return undefined;
  if (showing.source) return { kind: 'page', value: `answer/${page.value}` };
  const run = await payloadOf({ ...runOf(showing), title: '' });
  return run === undefined
    ? undefined
    : { kind: 'page', value: `answer/${run}${hashOf(page).slice(1)}` };
}

/** Undefined for what is too large for any link. */
export async function targetOf(
  showing: Showing,
  step = showing.frame.step,
): Promise<Target | undefined> {
  const { source, task } = showing;
  if (task) return answerTarget(showing, task);
  if (source?.kind === 'built-in') return { kind: 'lesson', value: source.id, step };
  if (source?.kind === 'scenario') return { kind: 'page', value: `lab/${source.id}` };
  const value = await payloadOf({ ...(source ?? runOf(showing)), step });
  return value === undefined ? undefined : { kind: 'link', value };
}

export function hashOf(target: Target): string {
  if (target.kind === 'lesson')
    return `#/lesson/${target.value}${target.step > 0 ? `/${target.step}` : ''}`;
  return `#/${target.kind === 'link' ? 's/' : ''}${target.value}`;
}

/** With no query, so that each reader gets their own language. */
export function siteAddress(): string {
  return location.origin + location.pathname;
}

export async function addressOf(showing: Showing, step?: number): Promise<string | undefined> {
  const target = await targetOf(showing, step);
  return target && siteAddress() + hashOf(target);
}

/** The address or, if a lesson's words make that too long and leaving them out helps, the run's. */
export async function shortAddressOf(
  showing: Showing,
  length: number,
  step?: number,
): Promise<{ address: string | undefined; wordsLeftOut: boolean }> {
  const address = await addressOf(showing, step);
  const fullLength = address?.length ?? Infinity;
  const bare = fullLength > length ? await addressOf(runAlone(showing), step) : undefined;
  return bare && bare.length < fullLength
    ? { address: bare, wordsLeftOut: true }
    : { address, wordsLeftOut: false };
}

export function isLocalHost(hostname: string): boolean {
  return /^(?:(?:.+\.)?localhost\.?|127(?:\.\d+){3}|0\.0\.0\.0|\[::1?\])$/.test(hostname);
}
