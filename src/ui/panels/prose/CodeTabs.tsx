import { useState, type ReactNode } from 'react';
import { create } from 'zustand';
import { CopyButton } from '../../platform/kit/CopyButton.tsx';
import { Dialog } from '../../platform/kit/Dialog.tsx';
import { useWords } from '../../platform/words/language.ts';
import './code-tabs.css';

interface TabsProps {
  tabs: readonly { label: string; text: string }[];
}

/** A student has one client library, so the choice carries over to the next block. */
const useChosenLabel = create<{ label?: string }>(() => ({}));

function Tabs({ tabs, onWiden }: TabsProps & { onWiden?: () => void }): ReactNode {
  const { lesson } = useWords();
  const { label } = useChosenLabel();
  const chosen = tabs.find((tab) => tab.label === label) ?? tabs[0];
  if (!chosen) return null;
  return (
    // Read aloud only when asked for, not along with the narration around it.
    <div className="code-tabs" aria-live="off">
      <div
        role="tablist"
        aria-label={lesson.clientCode}
        onKeyDown={(event) => {
          const turn = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
          if (turn === undefined) return;
          event.preventDefault();
          const next =
            event.currentTarget.children[(tabs.indexOf(chosen) + turn + tabs.length) % tabs.length];
          if (next instanceof HTMLElement) next.focus();
        }}
      >
        {tabs.map((tab, index) => {
          const choose = (): void => useChosenLabel.setState({ label: tab.label });
          return (
            <button
              key={index}
              type="button"
              role="tab"
              aria-selected={tab === chosen}
              tabIndex={tab === chosen ? 0 : -1}
              onFocus={choose}
              onClick={choose}
            >
              {tab.label}
            </button>
          );
        })}
      </div>
      <pre role="tabpanel" aria-label={chosen.label} tabIndex={0} data-own-keys>
        {chosen.text}
      </pre>
      <div className="row">
        <CopyButton content={chosen.text} />
        {onWiden && (
          <button type="button" className="button small" onClick={onWiden}>
            {lesson.widen}
          </button>
        )}
      </div>
    </div>
  );
}

/** The same client code in several libraries. The narration's column is narrow, so it can open wider. */
export function CodeTabs({ tabs }: TabsProps): ReactNode {
  const { lesson } = useWords();
  const [wide, setWide] = useState(false);
  return (
    <>
      <Tabs tabs={tabs} onWiden={() => setWide(true)} />
      {wide && (
        <Dialog title={lesson.clientCode} className="code-dialog" onClose={() => setWide(false)}>
          <Tabs tabs={tabs} />
        </Dialog>
      )}
    </>
  );
}
