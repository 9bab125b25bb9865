import type { ReactNode } from 'react';
import { useWords } from '../words/language.ts';

/** A client's number in its colour. Screen readers get the name from the text beside it. */
export function ClientBadge({ client }: { client: number }): ReactNode {
  return <span className="client-badge" data-client={client} aria-hidden="true" />;
}

export function ClientName({ client }: { client: number }): ReactNode {
  return (
    <b className="client-name" data-client={client}>
      {useWords().clientInSentence(client)}
    </b>
  );
}
