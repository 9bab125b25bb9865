import { useEffect, useState } from 'react';

/** The text as it was when typing last paused. A longer one is dearer to read, and waits longer. */
export function useSettled(text: string): string {
  const [settled, setSettled] = useState(text);
  useEffect(() => {
    const timer = setTimeout(() => setSettled(text), 200 + text.length / 1000);
    return () => clearTimeout(timer);
  }, [text]);
  return settled;
}
