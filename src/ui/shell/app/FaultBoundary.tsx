import { Component, type ReactNode } from 'react';
import { LoadFailure } from '../../platform/kit/load.tsx';
import { useWords } from '../../platform/words/language.ts';

function Fault({ retry }: { retry: () => void }): ReactNode {
  return <LoadFailure message={useWords().crashed} retry={retry} />;
}

/** Keeps a fault in one page from blanking the whole site. */
export class FaultBoundary extends Component<{ children: ReactNode }, { failed: boolean }> {
  override state = { failed: false };

  static getDerivedStateFromError(): { failed: boolean } {
    return { failed: true };
  }

  override render(): ReactNode {
    return this.state.failed ? (
      <Fault retry={() => this.setState({ failed: false })} />
    ) : (
      this.props.children
    );
  }
}
