import { CheckRunner, summariesOf } from './check-runner.ts';
import type { Scenario } from './definition.ts';
import { runawayIn } from './diagnose.ts';
import { Explorer, SEARCH_LIMITS } from './explorer.ts';
import type { LabHost } from './host.ts';
import { possibleMoves } from './moves.ts';
import { Vm } from './quickjs/vm.ts';
import { Race } from './race.ts';
import type { Search, SearchOptions } from './search-types.ts';
import { ALL_PARTS, type LogParts } from './write-log.ts';

export async function tryEveryOrder(
  scenario: Scenario,
  host: LabHost,
  options: SearchOptions = {},
): Promise<Search> {
  // By itself, since a program that runs out of memory spoils the module that it runs in.
  let reads = await Vm.borrow(host, (vm) => sampleReads(vm, scenario));
  return Vm.borrow(host, async (vm) => {
    // The search starts again whenever the check reads more of the logs than were kept.
    for (;;) {
      const race = new Race(vm, scenario, reads);
      const { state } = await race.begin();
      const checkRunner = new CheckRunner(vm, scenario, state.server, reads);
      // Clients are taken to be interchangeable until something shows that they are not.
      for (
        let numbering = !state.asymmetric;
        race.logged === checkRunner.reads;
        numbering = false
      ) {
        const ignored = { numbering, connectionIds: !race.readsConnectionIds };
        const explorer = new Explorer(scenario, race, checkRunner, options, ignored);
        if (await explorer.explore(state)) return explorer.result(state);
      }
      reads = checkRunner.reads;
    }
  });
}

/** What the check reads at the end of one order. A search gets to its first ending only late. */
async function sampleReads(vm: Vm, scenario: Scenario): Promise<LogParts> {
  const race = new Race(vm, scenario, ALL_PARTS);
  let { state } = await race.begin();
  const checkRunner = new CheckRunner(vm, scenario, state.server);
  while (!state.error && !runawayIn(state, SEARCH_LIMITS.steps)) {
    const [move] = possibleMoves(state, scenario.faults).moves;
    if (!move) {
      await checkRunner.verdict(state.server, summariesOf(state.clients));
      break;
    }
    state = (await race.step(state, move)).state;
  }
  return checkRunner.reads;
}
