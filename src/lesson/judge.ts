import type { Action } from '../engine/action.ts';
import type { Player } from '../run/run.ts';
import { stepNumbers } from '../run/scene.ts';
import { isAboutState, type Condition, type StateFact } from './conditions.ts';
import { changed, isSameValue, stateHolds } from './key-facts.ts';
import type { Goal, Lesson } from './lesson.ts';
import { presentOf } from './present.ts';
import { Reason } from './reason.ts';
import { lessonRun } from './run.ts';
import { lastSituation, situations, type Keys, type Situation } from './situations.ts';
import { Story, type StoryUpdate } from './story.ts';
import { Trials, type PlayedRun } from './trials.ts';
import type { ConditionVerdict, GoalVerdict } from './verdict.ts';

/** A whole run, set-up included, that the engine has played. */
export interface Attempt extends PlayedRun {
  /** How many of the actions are set-up, and so unnumbered. */
  readonly setup: number;
  /** The index of the student's first action. */
  readonly from: number;
}

/** One condition, and where the attempt has got to with it. */
interface Followed {
  readonly test: Condition;
  /** Undefined for a condition that is only about the present. */
  readonly story: Story | undefined;
  readonly finals: readonly StateFact[];
  /** The index of the last condition of the same story. */
  readonly last: number;
  /** The index of the condition whose script it must share. */
  readonly partner: number | undefined;
  /** It adds only a final state to the condition before it. */
  readonly isOnlyFinal: boolean;
  readonly reason: Reason;
  /** Whether the finals have held at any point. */
  hasHeld: boolean;
  /** Whether a key of the finals has been written, or has expired. */
  isTouched: boolean;
}

const NO_CASES: NonNullable<Goal['cases']> = [];

function isOnlyFinal(test: Condition, previous: Condition | undefined): boolean {
  const told = (each: Condition | undefined): string =>
    JSON.stringify([each?.moments, each?.rules]);
  return test.continues === true && told(test) === told(previous);
}

function follow(tests: readonly Condition[], trials: Trials, keys: Keys): Followed[] {
  return tests.map((test, index) => {
    let last = index;
    while (tests[last + 1]?.continues) last++;
    const [first = [], ...later] = test.moments;
    const isPresent = !test.rules && !test.since && later.length === 0 && first.every(isAboutState);
    const finals = [...(isPresent ? first.filter(isAboutState) : []), ...(test.finals ?? [])];
    const whole = tests[last]?.moments ?? [];
    const story = isPresent ? undefined : new Story(test, whole, trials, keys);
    const hasHeld = finals.every((fact) => stateHolds(fact, keys));
    const opening = tests.findLastIndex(({ continues }, at) => at <= index && !continues);
    return {
      test,
      story,
      finals,
      last,
      partner: test.also ? opening - 1 : undefined,
      isOnlyFinal: isOnlyFinal(test, tests[index - 1]),
      reason: new Reason(),
      hasHeld,
      isTouched: false,
    };
  });
}

/** Whether the action only puts keys back as the student found them, to start afresh. */
function putsBack(situation: Situation, found: Keys): boolean {
  const { keys, outcome } = situation;
  const written = [...situation.before.keys()];
  return (
    outcome.events.every(({ type }) => type !== 'ended' && type !== 'script-ran') &&
    outcome.events.some(({ type }) => type === 'written') &&
    written.some((key) => changed(key, situation)) &&
    written.every((key) => isSameValue(keys.get(key), found.get(key)))
  );
}

async function see(
  followed: readonly Followed[],
  situation: Situation,
  step: number,
  found: Keys,
): Promise<void> {
  const updates: (StoryUpdate | undefined)[] = [];
  for (const { story } of followed) updates.push(await story?.see(situation));
  const isFresh = putsBack(situation, found);
  for (const [index, each] of followed.entries()) {
    each.hasHeld ||= each.finals.every((fact) => stateHolds(fact, situation.keys));
    each.isTouched ||= each.finals.some(({ key }) => situation.before.has(key));
    const update = updates[index];
    if (!update) continue;
    // A step towards one part of a goal is no failed try at another.
    const servesOther = followed.some(
      ({ last }, at) =>
        last !== each.last && (updates[at]?.to ?? (updates[at]?.isOwn && !update.isOwn)),
    );
    if (isFresh) each.reason.startAfresh();
    each.reason.see(update, step, servesOther || isFresh);
  }
}

function conclude(followed: readonly Followed[], present: Keys): ConditionVerdict[] {
  // A rule lasts only until the next moment, which a later condition may hold.
  const isTold = ({ story, test, last }: Followed, index: number): boolean =>
    !story ||
    story.isTold ||
    followed
      .slice(index + 1, last + 1)
      .some((later) => later.test.moments.length > test.moments.length && later.story?.isTold);
  const hasOtherScript = followed.map(({ story, partner }) => {
    const theirs = partner === undefined ? undefined : followed[partner]?.story;
    if (!story?.isTold || !theirs?.isTold) return false;
    return !story.scripts.some((script) => theirs.scripts.includes(script));
  });
  const told = followed.map((each, index) => isTold(each, index) && !hasOtherScript[index]);
  const wrong = followed.map(({ finals }) => finals.find((fact) => !stateHolds(fact, present)));
  // A label that speaks only of the data is ticked by the data, once the student has had a hand in it.
  const met = followed.map(
    (each, index) => (told[index] || (each.isOnlyFinal && each.isTouched)) && !wrong[index],
  );

  return followed.map(({ test, story, reason: { why }, hasHeld }, index): ConditionVerdict => {
    if (met[index]) return { status: 'met' };
    // Only the first gap in a story is explained: the others follow from it.
    if (test.continues && !(met[index - 1] && told[index - 1]) && followed[index - 1]?.story)
      return { status: 'unmet' };
    if (hasOtherScript[index])
      return { status: 'unmet', why: why ?? { kind: 'missed', found: { cause: 'other-script' } } };
    const wanted = wrong[index];
    if (!told[index] || !wanted)
      return { status: why?.kind === 'unsure' ? 'unsure' : 'unmet', ...(why && { why }) };
    // Data that is still on its way to the goal is no mistake.
    const isAllThatIsLeft = followed.length > 1 && met.filter((each) => !each).length === 1;
    if (!story && !hasHeld && !isAllThatIsLeft) return { status: 'unmet' };
    const found = { cause: 'holds', key: wanted.key, held: present.get(wanted.key) } as const;
    return { status: 'unmet', why: { kind: 'final', found, wanted } };
  });
}

function statusOf(conditions: readonly ConditionVerdict[]): GoalVerdict['status'] {
  if (conditions.every(({ status }) => status === 'met')) return 'solved';
  const hasFailed = conditions.some(({ status, why }) => status === 'unmet' && why);
  return !hasFailed && conditions.some(({ status }) => status === 'unsure') ? 'unsure' : 'unsolved';
}

/** For a run that has been played already. `player` runs the trials. */
export async function judge(goal: Goal, attempt: Attempt, player: Player): Promise<GoalVerdict> {
  const { actions, outcomes, from } = attempt;
  const found: Keys = lastSituation(actions.slice(0, from), outcomes)?.keys ?? new Map();
  const tests = goal.conditions.map(({ test }) => test);
  const followed = follow(tests, new Trials(attempt, goal.cases ?? NO_CASES, player), found);
  const steps = stepNumbers(attempt);
  let tracked = found;
  for (const situation of situations(actions, outcomes)) {
    tracked = situation.keys;
    if (situation.index >= from)
      await see(followed, situation, steps[situation.index + 1] ?? 0, found);
  }
  const names = new Set(followed.flatMap(({ finals }) => finals.map(({ key }) => key)));
  const conditions = conclude(followed, await presentOf([...names], tracked, attempt, player));
  return { status: statusOf(conditions), conditions };
}

/**
 * The whole verdict on a student's own actions, which follow the lesson's set-up and steps.
 * `player` runs their scripts on cases that they have not seen, so it should have a watchdog.
 * `describeShortfall` in src/messages puts each `why` into words.
 */
export async function judgeAttempt(
  lesson: Lesson & { readonly goal: Goal },
  own: readonly Action[],
  player: Player,
): Promise<GoalVerdict> {
  const { start, actions: given } = lessonRun(lesson);
  const run = { start, actions: [...given, ...own] };
  const outcomes = await player(run);
  const attempt = { ...run, outcomes, setup: lesson.setup.length, from: given.length };
  return judge(lesson.goal, attempt, player);
}
