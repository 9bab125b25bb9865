import { useState, type ReactNode } from 'react';
import { useWords } from '../../platform/words/language.ts';
import type { Showing } from '../../stage/context.ts';
import { Choice } from './Choice.tsx';
import { Copyable } from './Copyable.tsx';
import { useWritten } from './useWritten.tsx';
import './export.css';

export function MarkdownTab({ showing }: { showing: Showing }): ReactNode {
  const text = useWords().export;
  const [form, setForm] = useState<'transcript' | 'table'>('transcript');
  const [markdown, notices] = useWritten(showing, (written) => written[form]);
  return (
    <div className="export-markdown stack">
      <Choice
        label={text.form}
        value={form}
        onChange={setForm}
        options={[
          ['transcript', text.transcript],
          ['table', text.table],
        ]}
      />
      {notices}
      {markdown && (
        <Copyable label="Markdown" copyLabel={text.copyMarkdown} content={markdown} rows={14} />
      )}
      <p className="muted">{text.pastesBack}</p>
    </div>
  );
}
