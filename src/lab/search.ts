import { CheckRunner } from './check-runner.ts';
import type { Scenario } from './definition.ts';
import { Explorer } from './explorer.ts';
import type { LabHost } from './host.ts';
import { Vm } from './quickjs/vm.ts';
import { Race } from './race.ts';
import type { Search, SearchOptions } from './search-types.ts';

export function tryEveryOrder(
  scenario: Scenario,
  host: LabHost,
  options: SearchOptions = {},
): Promise<Search> {
  return Vm.borrow(host, async (vm) => {
    const checkRunner = new CheckRunner(vm, scenario.check.text);
    const race = new Race(vm, scenario, checkRunner.outline);
    const { state } = await race.begin();
    // Clients are taken to be interchangeable until something shows that they are not.
    for (let numbering = !state.asymmetric; ; numbering = false) {
      const ignored = { numbering, connectionIds: !race.readsConnectionIds };
      const explorer = new Explorer(scenario, race, checkRunner, options, ignored);
      if (await explorer.explore(state)) return explorer.result(state);
    }
  });
}
