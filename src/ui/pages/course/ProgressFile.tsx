import { useState, type ReactNode } from 'react';
import { MEGABYTE } from '../../../engine/limits.ts';
import { download } from '../../platform/kit/download.ts';
import { FileButton } from '../../platform/kit/FileButton.tsx';
import { Notice } from '../../platform/kit/Notice.tsx';
import { mergeProgress, PROGRESS_FORMAT, useProgress } from '../../platform/storage/progress.ts';
import { readJson } from '../../platform/storage/stored.ts';
import { useWords } from '../../platform/words/language.ts';

export function ProgressFile(): ReactNode {
  const text = useWords().course;
  const [result, setResult] = useState<keyof typeof text.results>();

  function save(): void {
    const json = JSON.stringify(
      { version: PROGRESS_FORMAT.version, ...useProgress.getState().value },
      null,
      2,
    );
    download('multi-exec-progress.json', new Blob([json], { type: 'application/json' }));
  }

  async function open(file: File): Promise<void> {
    const { value, trouble } = readJson(
      PROGRESS_FORMAT,
      file.size > MEGABYTE ? '' : await file.text(),
    );
    if (value) mergeProgress(value);
    setResult(value ? 'imported' : trouble === 'newer' ? 'newer' : 'unreadable');
  }

  return (
    <footer className="stack">
      <div className="row">
        <p className="muted">{text.kept}</p>
        <button type="button" className="button" onClick={save}>
          {text.export}
        </button>
        <FileButton accept=".json,application/json" onFile={(file) => void open(file)}>
          {text.import}
        </FileButton>
      </div>
      {result && <Notice failure={result !== 'imported'}>{text.results[result]}</Notice>}
    </footer>
  );
}
