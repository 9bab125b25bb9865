// The lab runs in a thread of its own, since only ending that stops a program that QuickJS cannot interrupt.

import {
  isMainThread,
  parentPort,
  Worker,
  workerData,
  type MessagePort,
} from 'node:worker_threads';
import type { Scenario } from '../lab/definition.ts';
import type { Author, Judgement, JudgeProgress, LabHost, Schedule } from '../lab/index.ts';
import { nodeHost } from './host.ts';

/** Longer than in the page, since a loop over many hand-ins may keep the computer busy. */
const PATIENCE_MS = 8000;

export interface Judged {
  readonly judgement: Judgement;
  /** A shortest order that fails, or that leads to the error. */
  readonly shortest: Schedule | undefined;
}

type FromThread =
  | { readonly running: Author | undefined }
  | { readonly progress: JudgeProgress }
  | { readonly judged: Judged };

async function serve(port: MessagePort, scenario: Scenario): Promise<void> {
  const { judgeScenario, schedule } = await import('../lab/index.ts');
  const post = (message: FromThread): void => port.postMessage(message);
  const host: LabHost = { ...nodeHost, heartbeat: (running) => post({ running }) };
  const stop = new AbortController();
  port.once('message', () => stop.abort());
  const judgement = await judgeScenario(scenario, scenario.programs, host, {
    signal: stop.signal,
    onProgress: (progress) => post({ progress }),
  });
  const { search, scenario: sized } = judgement.deciding;
  const shortest = search.shortest && (await schedule(sized, search.shortest, host));
  post({ judged: { judgement, shortest } });
}

/** Ctrl-C ends the search with what it has. */
export function judgeInThread(
  scenario: Scenario,
  onProgress: (progress: JudgeProgress) => void,
): Promise<Judged | { hung: Author }> {
  const thread = new Worker(new URL(import.meta.url), { workerData: { scenario } });
  const cancel = (): void => thread.postMessage('cancel');
  process.once('SIGINT', cancel);
  let watchdog: NodeJS.Timeout | undefined;
  return new Promise<Judged | { hung: Author }>((resolve, reject) => {
    let suspect: Author | undefined;
    thread.on('error', reject);
    thread.on('message', (message: FromThread) => {
      if ('judged' in message) return resolve(message.judged);
      if ('progress' in message) onProgress(message.progress);
      else suspect = message.running;
      const hung = suspect;
      clearTimeout(watchdog);
      if (hung !== undefined) watchdog = setTimeout(() => resolve({ hung }), PATIENCE_MS);
    });
  }).finally(() => {
    clearTimeout(watchdog);
    process.off('SIGINT', cancel);
    void thread.terminate();
  });
}

if (!isMainThread && parentPort)
  void serve(parentPort, (workerData as { scenario: Scenario }).scenario);
