import type { JSX } from 'preact';
import type { Layer } from '../../src-core/layers/layer';
import { pathConflicts, type PathParams } from '../../src-core/layers/path';
import { brokenPromise, surveyPath } from '../../src-core/measure/path-survey';
import { gesture } from '../editor/gesture';
import { land, refinement } from '../editor/land';
import { isPreview } from '../editor/measuring';
import { grid } from '../editor/session';
import { formatMetres } from './format';
import { Figures } from './measure/Figures';
import { formatGrade } from './measure/numbers';

/** What a path comes to on the finished land, where a pin or another path may lie over it. */
export function PathFigures({ layer: { params, visible } }: { layer: Layer<PathParams> }): JSX.Element | null {
  const survey = visible && land.value && surveyPath(params, land.value);
  if (!survey) return null;
  const isSettled = !gesture.value && !isPreview.value && refinement.value === undefined;
  const broken = isSettled && brokenPromise(params, survey);
  return (
    <>
      <Figures
        values={{
          Length: formatMetres(survey.length),
          ...(params.mode === 'road' && { 'Steepest grade': formatGrade(survey.steepestGrade) }),
          ...(params.mode === 'river' && { Fall: formatMetres(survey.fall) }),
        }}
      />
      {broken && pathConflicts(params, grid.value).length === 0 && (
        <p class="note warning" role="alert">
          On the finished land {broken}, where it meets a pin or another path. Move them apart, or match their heights.
        </p>
      )}
    </>
  );
}
