import { environment } from '../environment/environment.ts';

let asked = false;

/** Only a secure context has it. */
function manager(): StorageManager | undefined {
  return environment.stores ? navigator.storage : undefined;
}

/** Firefox puts the question to the person, so it waits until there is something to keep. */
export function askForLastingStorage(): void {
  if (asked) return;
  asked = true;
  manager()
    ?.persist()
    .catch(() => undefined);
}

/** Whether the browser has promised not to clear this site's storage by itself. */
export async function isStorageLasting(): Promise<boolean> {
  return (await manager()?.persisted()) ?? false;
}
