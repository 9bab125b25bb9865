import { course } from './course.ts';
import { history } from './history.ts';
import { lab } from './lab.ts';
import { sandbox } from './sandbox.ts';
import { share } from './share.ts';
import { site } from './site.ts';
import { stage } from './stage.ts';
import { studio } from './studio.ts';

export const words = {
  ...site,
  ...stage,
  ...course,
  ...sandbox,
  ...history,
  ...lab,
  ...studio,
  ...share,
};
