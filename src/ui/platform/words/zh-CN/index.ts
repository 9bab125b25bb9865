import { course } from './course.ts';
import { history } from './history.ts';
import { site } from './site.ts';
import { stage } from './stage.ts';

export const words = {
  ...site,
  ...stage,
  ...course,
  ...history,
};
