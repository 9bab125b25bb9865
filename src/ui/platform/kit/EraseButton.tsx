import { useState, type ReactNode } from 'react';
import { useWords } from '../words/language.ts';
import { Dialog } from './Dialog.tsx';

interface EraseButtonProps {
  /** Says exactly what will go. */
  question: string;
  onErase: () => void;
  label?: string;
  children: ReactNode;
}

/** The only way that work is ever destroyed. No double click, double tap or held key gets through it. */
export function EraseButton({ question, onErase, label, children }: EraseButtonProps): ReactNode {
  const { erase } = useWords();
  const [asking, setAsking] = useState(false);
  return (
    <>
      <button
        type="button"
        className="button small"
        aria-label={label}
        onClick={() => setAsking(true)}
      >
        {children}
      </button>
      {asking && (
        <Dialog title={erase.title} onClose={() => setAsking(false)}>
          <p>{question}</p>
          <form method="dialog" className="row">
            <button className="button primary">{erase.keep}</button>
            <button
              className="button"
              onClick={(event) => (event.detail > 1 ? event.preventDefault() : onErase())}
            >
              {erase.confirm}
            </button>
          </form>
        </Dialog>
      )}
    </>
  );
}
