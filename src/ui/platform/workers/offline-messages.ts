/** From the page to the offline copy's service worker. An inventory is answered on the message's port. */
export type OfflineRequest = 'inventory' | 'take-over';

/** How many of the files of a worker's own version are in the cache. */
export interface Inventory {
  /** The same for two workers that have the same files. */
  readonly version: string;
  readonly saved: number;
  readonly total: number;
}
