import { useRef, useState, type DOMAttributes } from 'react';
import { reach } from '../../../run/what-if.ts';
import { useStage } from '../../stage/context.ts';

export interface Drag {
  readonly index: number;
  /** Where the action would land. */
  readonly to: number;
  readonly offset: number;
}

/** Less than this is a click with an unsteady hand. */
const SLOP_PX = 6;

/** Nearer than this to its edge, the timeline scrolls along with the drag. */
const EDGE_PX = 48;

/** The pointer's place along the whole timeline, however far that is scrolled. */
function along(chip: Element, x: number, nudge: boolean): number {
  const scroller = chip.closest('.timeline-scroll');
  if (!scroller) return x;
  const { left, right } = scroller.getBoundingClientRect();
  if (nudge)
    scroller.scrollLeft += (Math.min(0, x - left - EDGE_PX) + Math.max(0, x - right + EDGE_PX)) / 4;
  return x + scroller.scrollLeft;
}

function indexOf(element: Element): number {
  return Number(element.getAttribute('data-index'));
}

/** Dragging a step along its lane. The handlers go on each step, which has a `data-index`. */
export function useDrag(): { drag: Drag | undefined; handlers: DOMAttributes<HTMLElement> } {
  const { frame, controls } = useStage();
  const [drag, setDrag] = useState<Drag>();
  const press = useRef<{ x: number; dragged: boolean }>(undefined);

  function landing(chip: HTMLElement, x: number): number {
    const index = indexOf(chip);
    const passed = [...(chip.closest('ol')?.querySelectorAll('[data-index]') ?? [])].filter(
      (other) => {
        const { left, width } = other.getBoundingClientRect();
        return (
          other !== chip && (indexOf(other) < index ? x < left + width / 2 : x > left + width / 2)
        );
      },
    );
    const indexes = [index, ...passed.map(indexOf)];
    return reach(
      frame.scene,
      index,
      Math.min(...indexes) < index ? Math.min(...indexes) : Math.max(...indexes),
    );
  }

  const handlers: DOMAttributes<HTMLElement> = {
    onPointerDown({ currentTarget, pointerId, clientX }) {
      currentTarget.setPointerCapture(pointerId);
      press.current = { x: along(currentTarget, clientX, false), dragged: false };
    },
    onPointerMove({ currentTarget, pointerId, clientX }) {
      if (!press.current || !currentTarget.hasPointerCapture(pointerId)) return;
      const offset = along(currentTarget, clientX, press.current.dragged) - press.current.x;
      press.current.dragged ||= Math.abs(offset) > SLOP_PX;
      if (press.current.dragged)
        setDrag({ index: indexOf(currentTarget), to: landing(currentTarget, clientX), offset });
    },
    onPointerUp({ currentTarget, clientX }) {
      const [index, to] = [indexOf(currentTarget), landing(currentTarget, clientX)];
      const action = frame.scene.actions[index];
      if (action && press.current?.dragged && to !== index) controls.move(action, to);
    },
    onLostPointerCapture: () => setDrag(undefined),
    onClickCapture(event) {
      // A click from the keyboard has no detail.
      if (press.current?.dragged && event.detail > 0) event.stopPropagation();
    },
  };
  return { drag, handlers };
}
