import { useState, type ReactNode } from 'react';
import type { EventOf } from '../../../engine/events.ts';
import { keyId, MAX_KEYS_SHOWN, type KeyView } from '../../../run/view.ts';
import { ClientBadge } from '../../platform/kit/Client.tsx';
import { useWords } from '../../platform/words/language.ts';
import { useNow } from '../../stage/clock.ts';
import { useStage } from '../../stage/context.ts';
import { formatDuration, keyLabel } from '../../stage/describe.ts';
import type { Frame } from '../../stage/stage.ts';
import { previewString, previewValue } from './preview.ts';

type Change = EventOf<'written' | 'expired'>;

const UNBROKEN_KEY_LENGTH = 10;

/** The first change that the latest action made to each key, which knows the value before them all. */
function latestChanges({ scene, outcomes }: Frame): Map<string, Change> {
  const events = scene.position > scene.setup ? (outcomes[scene.position - 1]?.events ?? []) : [];
  const changes = events.filter((event) => event.type === 'written' || event.type === 'expired');
  return new Map(changes.reverse().map((change) => [keyId(change), change]));
}

function TimeLeft({ expiresAt }: { expiresAt: bigint }): ReactNode {
  const left = Math.max(0, Number(expiresAt) - useNow());
  const running = useStage().frame.scene.runningSince !== undefined;
  return running && left >= 1000 ? `${Math.ceil(left / 1000)} s` : formatDuration(left);
}

function KeyRow({ view, change }: { view: KeyView; change: Change | undefined }): ReactNode {
  const text = useWords();
  const { concealed } = useStage();
  const { value, expiresAt } = view;
  const label = keyLabel(view.key);
  const before = change?.type === 'written' ? change.before : undefined;
  const absence = change
    ? text.server[change.type === 'expired' ? 'expired' : 'deleted']
    : text.server.missing;
  return (
    <tr data-client={change && (change.type === 'written' ? change.client : 0)}>
      <th scope="row" data-long={label.length > UNBROKEN_KEY_LENGTH || undefined}>
        {view.db !== 0 && <span className="muted">[{view.db}] </span>}
        {label}
        {change && (
          <span className="changed-mark" role="img" aria-label={text.server.justChanged} />
        )}
      </th>
      <td className="muted">{value?.type}</td>
      <td className="key-value">
        {before !== undefined && (
          <>
            <del className="muted">{previewString(before)}</del> →{' '}
          </>
        )}
        {value ? <span>{previewValue(value)}</span> : <i className="muted">{absence}</i>}
      </td>
      <td>
        {expiresAt === undefined ? (
          <span className="muted">–</span>
        ) : (
          <TimeLeft expiresAt={expiresAt} />
        )}
      </td>
      <td>
        {view.watchers.map(({ client, broken }) => (
          <span key={client} className="watcher">
            <ClientBadge client={client} />
            <span className="unseen">{text.client(client)}</span>
            {broken && !concealed && (
              <b className="failed" role="img" aria-label={text.server.broken}>
                ✕
              </b>
            )}
          </span>
        ))}
      </td>
    </tr>
  );
}

export function KeyTable(): ReactNode {
  const { server } = useWords();
  const { frame, controls } = useStage();
  const { keys, keyCount } = frame.view;
  // The stage may outlive this box, as the sandbox's does, and is then still filtered.
  const [search, setSearch] = useState(frame.scene.keySearch ?? '');
  const changes = latestChanges(frame);
  return (
    <div className="keys">
      {(keyCount > MAX_KEYS_SHOWN || search !== '') && (
        <div className="row">
          <input
            type="search"
            className="field"
            aria-label={server.findKey}
            placeholder={server.findKey}
            value={search}
            onChange={({ target }) => {
              setSearch(target.value);
              controls.searchKeys(target.value);
            }}
          />
          <span className="muted">
            {server.someKeys(keys.filter(({ value }) => value).length, keyCount)}
          </span>
        </div>
      )}
      {keys.length === 0 ? (
        <p className="no-keys muted">{keyCount > 0 ? server.noMatch : server.noKeys}</p>
      ) : (
        <table>
          <thead>
            <tr>
              {server.columns.map((name) => (
                <th key={name} scope="col">
                  {name}
                </th>
              ))}
            </tr>
          </thead>
          <tbody>
            {keys.map((view) => (
              <KeyRow key={keyId(view)} view={view} change={changes.get(keyId(view))} />
            ))}
          </tbody>
        </table>
      )}
    </div>
  );
}
