import { useCallback, type ReactNode } from 'react';
import { lazyPart, useLoad } from '../../platform/kit/load.tsx';
import { Notice } from '../../platform/kit/Notice.tsx';
import { useLanguage, useWords } from '../../platform/words/language.ts';
import type { Showing } from '../../stage/context.ts';
import { EASY_QR_LENGTH } from '../figure/qr.ts';
import { Copyable } from './Copyable.tsx';
import { LocalNotice } from './LocalNotice.tsx';
import { useOpeningStep } from './OpeningStep.tsx';
import { QrCode } from './QrCode.tsx';
import { addressOf, MAX_LINK_LENGTH, SAFE_LINK_LENGTH } from './target.ts';

const SaveFile = lazyPart(async () => (await import('./SaveFile.tsx')).SaveFile);

export function LinkTab({ showing }: { showing: Showing }): ReactNode {
  const language = useLanguage();
  const text = useWords().share;
  const { step, sentence, choice } = useOpeningStep(showing);
  const { value } = useLoad(
    useCallback(async () => ({ address: await addressOf(showing, step) }), [showing, step]),
  );
  if (!value) return null;
  const { address } = value;
  const { source } = showing;
  if (!address || address.length > MAX_LINK_LENGTH) {
    return (
      <>
        <Notice>{text.tooLong(MAX_LINK_LENGTH.toLocaleString(language))}</Notice>
        <SaveFile showing={showing} />
      </>
    );
  }
  const risky = address.length > SAFE_LINK_LENGTH;
  return (
    <>
      <div className="share-link">
        <div className="stack">
          <Copyable label={text.tabs.link} copyLabel={text.copyLink} content={address} rows={4} />
          {choice}
          <p className="muted">
            {sentence}
            {(!source || source.kind === 'markdown') && text.selfContained}
            {address.length > 2 * EASY_QR_LENGTH && text.noCode}
          </p>
        </div>
        {address.length <= 2 * EASY_QR_LENGTH && <QrCode address={address} />}
      </div>
      <LocalNotice audience="class" />
      {risky && <Notice>{text.mayBeCut(address.length.toLocaleString(language))}</Notice>}
      {risky && <SaveFile showing={showing} />}
    </>
  );
}
