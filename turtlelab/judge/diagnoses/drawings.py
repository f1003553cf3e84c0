"""Which explanation a wrong drawing gets: causes are tried before symptoms."""

from __future__ import annotations

from turtlelab.judge.diagnoses import gaps, ink, levels, pens, placement, repairs, restoring
from turtlelab.judge.diagnoses.parts import misplaced_part, shifted_part, turned_part
from turtlelab.judge.diagnoses.scene import Scene, guarded
from turtlelab.judge.diagnoses.steps import wrong_step
from turtlelab.judge.result import Diagnosis

IN_ORDER = (
    ink.out_of_bounds,
    pens.wrong_pen,
    ink.far_too_much,
    repairs.rounding,
    repairs.degrees_for_radians,
    levels.level_off_throughout,
    ink.nothing_drawn,
    restoring.inner_call_strays,
    restoring.lost_on_the_way_back,
    placement.nearly_right,
    placement.one_change,
    shifted_part,
    turned_part,
    wrong_step,
    misplaced_part,
    levels.condition_off_by_one,
    ink.stray_lines,
    ink.missing_part,
    placement.several_changes,
    levels.level_off,
    gaps.part_too_shallow,
    gaps.part_left_out,
    ink.different,
)


def explain_drawing(scene: Scene) -> Diagnosis | None:
    what = scene.failure.mismatch.what
    if what == "background":
        return pens.wrong_background(scene)
    if what == "end":
        found = guarded(repairs.rounding, scene) or restoring.wrong_end(scene)
        return guarded(lambda plain: levels.with_base_case(scene, plain), found) or found
    for explain in IN_ORDER:
        if diagnosis := guarded(explain, scene):
            return guarded(lambda plain: _sharpened(scene, plain), diagnosis) or diagnosis
    return None


def _sharpened(scene: Scene, found: Diagnosis) -> Diagnosis:
    """Add the line at fault where an experiment finds it, and what is right already."""
    if found.code != "rounding":
        found = (
            repairs.with_forgotten_brackets(scene, found)
            or repairs.with_forgotten_argument(scene, found)
            or found
        )
    return levels.with_base_case(scene, found)
