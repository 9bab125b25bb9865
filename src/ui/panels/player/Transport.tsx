import { useEffect, useState, type ReactNode } from 'react';
import { Icon, IconButton } from '../../platform/kit/Icon.tsx';
import { useShortcuts } from '../../platform/kit/shortcuts.ts';
import { changeSettings, useSetting } from '../../platform/storage/settings.ts';
import { useWords } from '../../platform/words/language.ts';
import { useStage } from '../../stage/context.ts';

const SPEEDS = [0.5, 1, 2, 4];
const STEP_MS = 1200;
const MAX_READING_MS = 5000;

interface TransportProps {
  /** How long the words on screen take to read. */
  readingMs: number;
  /** An open prediction holds the playing until it is answered or skipped. */
  held: boolean;
  /** Play at the end starts again, unless that would throw away what the visitor has typed. */
  replayable: boolean;
  playing: boolean;
  onPlaying: (playing: boolean) => void;
  onRestart: () => void;
}

export function Transport({
  readingMs,
  held,
  replayable,
  playing,
  onPlaying,
  onRestart,
}: TransportProps): ReactNode {
  const { transport } = useWords();
  const { frame, controls } = useStage();
  const speed = useSetting('speed');
  const { step, lastStep, scene } = frame;
  const atStart = step <= (scene.firstStep ?? 0);
  const atEnd = step === lastStep;

  // Whoever presses Play has read what is on screen already.
  const [pressedAt, setPressedAt] = useState<number>();
  const delay = step === pressedAt ? 0 : (STEP_MS + Math.min(readingMs, MAX_READING_MS)) / speed;
  useEffect(() => {
    if (playing && atEnd && delay > 0) onPlaying(false);
    if (!playing || atEnd || (held && delay > 0)) return undefined;
    const timer = setTimeout(() => controls.stepBy(1), delay);
    return () => clearTimeout(timer);
  }, [playing, atEnd, held, step, delay, controls, onPlaying]);

  const playable = playing || !atEnd || (replayable && lastStep > 0);
  function togglePlaying(): void {
    if (!playable) return;
    if (!playing && atEnd) onRestart();
    setPressedAt(step);
    onPlaying(!playing);
  }

  const back = (): void => {
    onPlaying(false);
    controls.stepBy(-1);
  };
  const next = (): void => controls.stepBy(1);
  const restart = (): void => {
    onPlaying(false);
    onRestart();
  };
  useShortcuts({
    ArrowRight: next,
    PageDown: next,
    ArrowLeft: back,
    PageUp: back,
    Home: restart,
    End: () => controls.goTo(lastStep),
    ' ': togglePlaying,
  });

  return (
    <>
      <div className="playback">
        <IconButton className="quiet" icon="restart" label={transport.restart} onClick={restart} />
        <IconButton
          className="quiet"
          icon={playing ? 'pause' : 'play'}
          label={playing ? transport.pause : transport.play}
          disabled={!playable}
          onClick={togglePlaying}
        />
        <select
          className="quiet"
          aria-label={transport.speed}
          value={speed}
          onChange={({ target }) => changeSettings({ speed: Number(target.value) })}
        >
          {SPEEDS.map((choice) => (
            <option key={choice} value={choice}>
              {choice}×
            </option>
          ))}
        </select>
      </div>
      <IconButton icon="left" label={transport.back} disabled={atStart} onClick={back} />
      <button type="button" className="button primary grow" aria-disabled={atEnd} onClick={next}>
        {transport.next} <Icon name="right" />
      </button>
    </>
  );
}
