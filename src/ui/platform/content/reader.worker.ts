import { readLesson } from '../../../lesson/read.ts';

self.addEventListener('message', ({ data }: MessageEvent<string>) =>
  self.postMessage(readLesson(data)),
);
