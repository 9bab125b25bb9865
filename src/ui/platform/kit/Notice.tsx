import type { ReactNode } from 'react';

/** A message about the playground itself, with any buttons that answer it. */
export function Notice({
  failure = false,
  children,
}: {
  failure?: boolean;
  children: ReactNode;
}): ReactNode {
  return (
    <div className={failure ? 'notice failure' : 'notice'} role={failure ? 'alert' : 'status'}>
      {children}
    </div>
  );
}
