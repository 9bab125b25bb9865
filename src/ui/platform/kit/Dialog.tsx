import { useEffect, useId, useRef, type ReactNode } from 'react';
import { useWords } from '../words/language.ts';
import { IconButton } from './Icon.tsx';

interface DialogProps {
  title: string;
  onClose: () => void;
  className?: string;
  children: ReactNode;
}

/** A modal dialog that is open for as long as it is rendered. */
export function Dialog({ title, onClose, className = '', children }: DialogProps): ReactNode {
  const text = useWords();
  const dialog = useRef<HTMLDialogElement>(null);
  const titleId = useId();
  useEffect(() => {
    dialog.current?.showModal();
  }, []);
  return (
    <dialog
      ref={dialog}
      className={`dialog ${className}`}
      aria-labelledby={titleId}
      // React passes on the closing of a dialog inside this one.
      onClose={({ target, currentTarget }) => target === currentTarget && onClose()}
      // The second half of the double click that opened it does not count.
      onMouseDown={({ target, currentTarget, detail }) =>
        target === currentTarget && detail < 2 && currentTarget.close()
      }
    >
      <div className="dialog-body">
        <div className="dialog-head">
          <h2 id={titleId}>{title}</h2>
          <IconButton
            className="quiet"
            icon="close"
            label={text.close}
            onClick={() => dialog.current?.close()}
          />
        </div>
        {children}
      </div>
    </dialog>
  );
}
