import { builtIn, builtInFiles } from '../proof/lab-scenarios.ts';
import { nodeHost } from '../src/cli/host.ts';
import { judgeScenario, runCrowd, tryEveryOrder } from '../src/lab/index.ts';
import { CROWD_STRATEGIES, type Scenario } from '../src/lab/scenario.ts';

/** Prints the time, the CPU time, and the most memory that the process held at any progress report. */
async function measure(
  label: string,
  work: (sample: () => void) => Promise<string>,
): Promise<void> {
  let peak = 0;
  const sample = (): void => {
    peak = Math.max(peak, process.memoryUsage.rss());
  };
  const usage = process.cpuUsage();
  const began = performance.now();
  const outcome = await work(sample);
  const ms = Math.round(performance.now() - began);
  const { user, system } = process.cpuUsage(usage);
  const cpu = Math.round((user + system) / 1000);
  sample();
  console.log(
    `${label}: ${ms} ms, ${cpu} ms of CPU, peak ${Math.round(peak / 2 ** 20)} MB; ${outcome}`,
  );
}

function search(label: string, scenario: Scenario): Promise<void> {
  return measure(label, async (onProgress) => {
    const { verdict, orders, states } = await tryEveryOrder(scenario, nodeHost, { onProgress });
    return `${verdict}, ${orders.toLocaleString('en')} orders, ${states} states`;
  });
}

/** From the request to cancel, made as the first order ends, until the search returns. */
async function cancel(id: string, clients: number): Promise<void> {
  const stop = new AbortController();
  let askedAt = 0;
  await tryEveryOrder(builtIn(id, { clients }), nodeHost, {
    signal: stop.signal,
    onProgress({ orders }) {
      if (orders === 0n || stop.signal.aborted) return;
      askedAt = performance.now();
      stop.abort();
    },
  });
  console.log(
    `cancelling ${id}, ${clients} clients: ${Math.round(performance.now() - askedAt)} ms`,
  );
}

export async function benchLab(): Promise<void> {
  for (const id of ['lost-update', 'oversell']) {
    await search(`${id}, 6 clients`, builtIn(id, { clients: 6 }));
    await cancel(id, 6);
  }
  for (const id of builtInFiles('en').keys()) {
    await measure(`the solution of ${id}, at every size`, async (onProgress) => {
      const scenario = builtIn(id);
      return (await judgeScenario(scenario, scenario.solution, nodeHost, { onProgress })).verdict;
    });
  }
  for (const clients of [3, 4]) {
    await search(`watch-retry, ${clients} clients`, builtIn('watch-retry', { clients }));
  }
  // A program that reads its own number is not interchangeable with the others.
  const scenario = builtIn('watch-retry', { clients: 4 });
  const programs = scenario.programs.map(({ text }) => ({ text: `void client; ${text}` }));
  await search('watch-retry, 4 clients told apart', { ...scenario, programs });
  for (const clients of [5, 6]) {
    await search(`watch-retry, ${clients} clients`, builtIn('watch-retry', { clients }));
  }
  const endless = [{ text: `for (;;) await redis.incr('balance');` }];
  await search('an endless counting loop', builtIn('lost-update', { programs: endless }));
  for (const clients of [100, 200]) {
    for (const id of CROWD_STRATEGIES) {
      await measure(`crowd of ${clients}, ${id}`, async (onProgress) => {
        const crowd = await runCrowd(builtIn(id), nodeHost, { clients, onProgress });
        const balance = crowd.verdict?.values[0]?.value;
        return `balance ${balance}, ${crowd.retries} retries, ${crowd.roundTrips} round trips`;
      });
    }
  }
}
