import { useCallback, type ReactNode } from 'react';
import { CopyButton } from '../../platform/kit/CopyButton.tsx';
import { Dialog } from '../../platform/kit/Dialog.tsx';
import { useLoad } from '../../platform/kit/load.tsx';
import { Notice } from '../../platform/kit/Notice.tsx';
import { useWords } from '../../platform/words/language.ts';
import { EASY_QR_LENGTH, MAX_QR_LENGTH } from '../figure/qr.ts';
import { LeftOut } from './LeftOut.tsx';
import { LocalNotice } from './LocalNotice.tsx';
import { useOpeningStep } from './OpeningStep.tsx';
import type { Published } from './publish.ts';
import { QrCode } from './QrCode.tsx';
import { useSubject } from './Subject.tsx';
import { usePublished } from './use-published.ts';
import { addressOf, MAX_LINK_LENGTH } from './target.ts';
import './share.css';

function RoomCode({ showing }: { showing: Published }): ReactNode {
  const text = useWords().share;
  const [subject, choice] = useSubject(showing);
  const opening = useOpeningStep(subject);
  const { value } = useLoad(
    useCallback(
      async () => ({ address: await addressOf(subject, opening.step) }),
      [subject, opening.step],
    ),
  );
  if (!value) return null;
  const { address } = value;
  const length = address?.length ?? Infinity;
  return (
    <>
      {address && length <= MAX_QR_LENGTH && <QrCode address={address} />}
      <div className="share-room-words stack">
        {choice}
        {opening.choice}
        <LeftOut published={showing} />
        {length > EASY_QR_LENGTH && (
          <Notice>
            <p>
              {length > MAX_QR_LENGTH ? text.room.noCode : text.room.dense}
              {choice && subject.source && text.room.runIsShorter}
            </p>
          </Notice>
        )}
        {address && length <= MAX_LINK_LENGTH && (
          <>
            <p className="share-address" data-long={length > 120 || undefined} tabIndex={0}>
              {address}
            </p>
            <div>
              <CopyButton content={address} label={text.copyLink} />
            </div>
          </>
        )}
        <LocalNotice audience="class" />
      </div>
    </>
  );
}

/** Puts what is on the projector on the students' phones. */
export function QrDialog({ onClose }: { onClose: () => void }): ReactNode {
  const text = useWords().share;
  const showing = usePublished();
  return (
    <Dialog title={text.room.title} className="share-room" onClose={onClose}>
      {showing && <RoomCode showing={showing} />}
    </Dialog>
  );
}
