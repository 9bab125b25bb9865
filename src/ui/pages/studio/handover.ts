import { navigate } from '../../platform/address/route.ts';

let handed: string | undefined;

/** Carries a lesson from another page into the studio, where it becomes a draft of its own. */
export function openInStudio(markdown: string): void {
  handed = markdown;
  navigate('#/studio');
}

export function takeHandedLesson(): string | undefined {
  const markdown = handed;
  handed = undefined;
  return markdown;
}
