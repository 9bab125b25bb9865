/** From the framed page to the `<multi-exec>` element around it. */
export type FrameMessage =
  /** The page is running, and can be sent its text and theme. */
  | { readonly multiExec: 'ready' }
  | { readonly multiExec: 'wants-text' }
  /** There is something to see. A stage takes the place of the element's own contents. */
  | { readonly multiExec: 'showing'; readonly staged: boolean }
  | { readonly multiExec: 'height'; readonly height: number };

/** From the element to the framed page. Blogs load the newest of both, so these may change together. */
export type HostMessage =
  | { readonly multiExec: 'theme'; readonly theme: string }
  /** `text` is absent if the file at `src` could not be fetched. */
  | { readonly multiExec: 'text'; readonly text: string | undefined; readonly src: string | null };
