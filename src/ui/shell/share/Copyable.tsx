import { useId, type ReactNode } from 'react';
import { CopyButton } from '../../platform/kit/CopyButton.tsx';

interface CopyableProps {
  label: string;
  copyLabel: string;
  content: string;
  rows: number;
}

export function Copyable({ label, copyLabel, content, rows }: CopyableProps): ReactNode {
  const id = useId();
  return (
    <div className="share-copyable">
      <div className="row">
        <label htmlFor={id}>{label}</label>
        <CopyButton content={content} label={copyLabel} />
      </div>
      <textarea
        id={id}
        className="field"
        readOnly
        rows={rows}
        value={content}
        spellCheck={false}
        onFocus={({ target }) => target.select()}
      />
    </div>
  );
}
