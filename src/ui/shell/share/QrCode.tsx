import { useMemo, type ReactNode } from 'react';
import { useWords } from '../../platform/words/language.ts';
import { qrPath } from '../figure/qr.ts';

/** Black on white in either theme, since many scanners miss an inverted code. */
export function QrCode({ address }: { address: string }): ReactNode {
  const text = useWords().share;
  const { size, path } = useMemo(() => qrPath(address), [address]);
  return (
    <svg
      className="share-qr"
      viewBox={`0 0 ${size} ${size}`}
      role="img"
      aria-label={text.qrCode}
      shapeRendering="crispEdges"
    >
      <rect width={size} height={size} fill="#fff" />
      <path d={path} fill="#000" />
    </svg>
  );
}
