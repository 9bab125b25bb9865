import { useRef, type ReactNode } from 'react';

interface FileButtonProps {
  accept: string;
  onFile: (file: File) => void;
  children: ReactNode;
}

export function FileButton({ accept, onFile, children }: FileButtonProps): ReactNode {
  const input = useRef<HTMLInputElement>(null);
  return (
    <>
      <button type="button" className="button" onClick={() => input.current?.click()}>
        {children}
      </button>
      <input
        ref={input}
        hidden
        type="file"
        accept={accept}
        onChange={({ currentTarget }) => {
          const file = currentTarget.files?.[0];
          if (file) onFile(file);
          // Otherwise choosing the same file again would not count as a change.
          currentTarget.value = '';
        }}
      />
    </>
  );
}
