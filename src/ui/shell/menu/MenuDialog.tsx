import type { ReactNode } from 'react';
import { Dialog } from '../../platform/kit/Dialog.tsx';
import { changeSettings, THEMES, useSetting } from '../../platform/storage/settings.ts';
import { useWords } from '../../platform/words/language.ts';
import { SaveOffline } from './SaveOffline.tsx';
import { SiteLinks } from './SiteLinks.tsx';
import './menu.css';

function Toggle({
  name,
  label,
}: {
  name: 'explanations' | 'letterShortcuts';
  label: string;
}): ReactNode {
  return (
    <label className="setting">
      {label}
      <input
        type="checkbox"
        checked={useSetting(name)}
        onChange={({ target }) => changeSettings({ [name]: target.checked })}
      />
    </label>
  );
}

export function MenuDialog({
  section,
  onClose,
}: {
  section: string | undefined;
  onClose: () => void;
}): ReactNode {
  const { nav } = useWords();
  const text = useWords().menu;
  const theme = useSetting('theme');
  return (
    <Dialog title={nav.menu} className="menu" onClose={onClose}>
      <SiteLinks section={section} onFollow={onClose} />
      <div>
        <Toggle name="explanations" label={text.explanations} />
        <label className="setting">
          {text.theme}
          <select
            className="field"
            value={theme}
            onChange={({ target }) =>
              changeSettings({ theme: THEMES[target.selectedIndex] ?? theme })
            }
          >
            {THEMES.map((name) => (
              <option key={name} value={name}>
                {text.themes[name]}
              </option>
            ))}
          </select>
        </label>
      </div>
      <SaveOffline />
      <div className="keyboard">
        <h3>{text.keyboard}</h3>
        <dl>
          {text.shortcuts.map(([keys, meaning]) => (
            <div key={meaning}>
              <dt>
                {keys.split(' ').map((key) => (
                  <kbd key={key}>{key}</kbd>
                ))}
              </dt>
              <dd>{meaning}</dd>
            </div>
          ))}
        </dl>
        <Toggle name="letterShortcuts" label={text.letterShortcuts} />
      </div>
    </Dialog>
  );
}
