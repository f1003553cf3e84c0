import math
from random import Random

import pytest
from sample_figures import (
    boxes,
    branch,
    circle,
    jittered,
    path,
    redrawn,
    shuffled,
    snowflake,
    split,
    square,
    sunburst,
)

from turtlelab.drawing.model import WHITE, Drawing, Segment
from turtlelab.errors import UnusableInput
from turtlelab.geometry import Aspects, compare, difference, has_ink, visible_segments, work

RED = "#ff0000"
LINE = path((0, 0), (100, 0))


def diff(ours, theirs, **options):
    return compare(Drawing.of(ours), Drawing.of(theirs), **options)


@pytest.mark.parametrize(("length", "tolerance"), [(100, 0.05), (0.2, 0.02), (0.002, 0.001)])
def test_the_tolerance_is_a_tenth_of_the_shortest_line_within_bounds(length, tolerance):
    no_ink = path((5, 5), (5, 5 + 1e-9)) + path((7, 7), (7, 7.0001), color=WHITE)
    assert diff([], path((0, 0), (length, 0)) + no_ink).tolerance == pytest.approx(tolerance)


@pytest.mark.parametrize("tolerance", [-1, math.nan, math.inf, "1"])
def test_a_senseless_tolerance_is_refused(tolerance):
    with pytest.raises(UnusableInput, match="tolerance must be a number"):
        diff(LINE, LINE, tolerance=tolerance)


def test_a_tolerance_of_zero_still_allows_float_noise():
    flake = snowflake(300, 2)
    assert diff(redrawn(flake, Random(1)), flake, tolerance=0).matches
    assert not diff(jittered(flake, Random(1), 1e-5), flake, tolerance=0).matches


def test_only_drawings_can_be_compared_and_the_result_is_no_boolean():
    with pytest.raises(UnusableInput, match="actual must be a Drawing, not NoneType"):
        compare(None, Drawing())
    with pytest.raises(TypeError, match="matches"):
        bool(diff(LINE, []))


def test_a_rounded_sine_passes_and_a_cruder_one_fails():
    assert diff(shuffled(snowflake(300, 4, 0.866), Random(1)), snowflake(300, 4)).matches
    assert not diff(snowflake(300, 4, 0.86), snowflake(300, 4)).matches


def test_one_twig_missing_among_fifty_thousand_is_found():
    flake = snowflake(300, 7)
    found = diff(flake[:31000] + flake[31001:], flake)
    assert (found.matches, list(found.missing), list(found.extra)) == (False, [flake[31000]], [])
    assert (found.first_missing, found.first_extra) == (("segments", 31000), None)


@pytest.mark.parametrize(("gap", "matches"), [(0.09, True), (0.11, False)])
def test_a_gap_shows_once_its_middle_is_out_of_reach(gap, matches):
    assert diff(path((0, 0), (40, 0)) + path((40 + gap, 0), (100, 0)), LINE).matches == matches


@pytest.mark.parametrize(("size", "matches"), [(0.049, True), (0.051, False)])
def test_twigs_bends_and_overshoots_show_at_the_tolerance(size, matches):
    assert diff(LINE + path((30, 0), (30, size)), LINE).matches == matches
    assert diff(path((0, 0), (50, size), (100, 0)), LINE).matches == matches
    assert diff(path((0, 0), (100 + size, 0)), LINE).matches == matches


def test_a_slow_bend_is_not_merged_into_a_straight_line():
    arc = path(*((x / 50, 0.06 * math.sin(math.pi * x / 5000)) for x in range(5001)))
    assert not diff(arc, LINE).matches


def test_the_verdict_is_the_same_on_every_side_of_a_rounding_boundary():
    for step in range(256):
        at = step / 1024
        figure = square(at, at, 10)
        assert diff(square(at - 1e-12, at + 1e-12, 10)[::-1], figure).matches
        assert diff(square(at + 0.035, at + 0.035, 10)[::-1], figure).matches
        assert not diff(square(at + 0.036, at + 0.036, 10)[::-1], figure).matches


def test_circles_with_other_chords_match_under_a_tolerance_of_one():
    assert diff(circle(100, 360), circle(100, 28, 0.1), tolerance=1).matches
    assert not diff(circle(100, 360), circle(100, 28, 0.1)).matches
    assert not diff(circle(100, 360), circle(100, 12), tolerance=1).matches
    assert not diff(circle(100, 360)[2:], circle(100, 60), tolerance=1).matches


def test_only_no_ink_matches_an_empty_drawing():
    blank = path((1, 1), (1, 1)) + path((0, 0), (9, 9), color=WHITE)
    assert diff(blank, []).matches
    assert not has_ink(Drawing.of(blank), Aspects())
    assert has_ink(Drawing.of(LINE), Aspects())
    assert not has_ink(Drawing.of(LINE), Aspects(lines=False))
    assert list(diff(LINE, []).extra) == list(diff([], LINE).missing) == LINE


def test_a_stray_line_is_one_piece_however_it_is_crossed_split_or_retraced():
    figure, stray = boxes(400, 0.4, 60), path((0, 0), (400, -370))
    found = diff(figure + redrawn(stray, Random(3)), figure)
    assert (len(found.extra), len(found.missing)) == (1, 0)
    assert math.dist(*found.extra[0][:2]) == pytest.approx(math.hypot(400, 370))
    assert found.first_extra == ("segments", len(figure))


def test_a_line_that_is_too_long_reports_only_the_excess():
    assert list(diff(path((0, 0), (130, 0)), LINE).extra) == path((100, 0), (130, 0))


def test_white_erases_what_it_runs_along_but_not_what_it_crosses():
    assert diff(LINE + path((50, -9), (50, 9), color=WHITE), LINE).matches
    assert diff(LINE + path((100, 0), (0, 30), color=WHITE), LINE).matches
    assert diff(path((0, 0), (100, 0), color=WHITE) + LINE, LINE).matches
    rubbed = LINE + path((60, 0), (20, 0), color=WHITE)
    assert list(diff(rubbed, LINE).missing) == path((20, 0), (60, 0))
    assert diff(LINE + path((0.01, 0.01), (99.99, 0), color=WHITE), []).matches


def test_white_is_ink_once_a_background_is_set():
    chalk = Drawing.of(path((0, 0), (100, 0), color=WHITE), background="#000000")
    assert compare(chalk, Drawing.of(LINE)).matches
    assert not compare(chalk, Drawing()).matches


def test_the_last_pen_counts_where_colour_or_width_do():
    red, thick = path((0, 0), (100, 0), color=RED), path((0, 0), (100, 0), width=1.1 * 3)
    assert diff(red, LINE).matches
    assert diff(red + LINE, LINE, color=True).matches
    assert not diff(LINE + red, LINE, color=True).matches
    assert diff(LINE + thick, path((0, 0), (100, 0), width=3.3), width=True).matches
    assert not diff(thick + red, thick, color=True, width=True).matches


def test_going_back_with_a_thinner_pen_leaves_the_thick_line():
    thick, back = path((0, 0), (100, 0), width=9), path((100, 0), (40, 0))
    assert diff(thick + back, thick, width=True).matches
    assert not diff(thick + LINE, LINE, width=True).matches
    assert diff(thick, LINE, color=True).matches


def test_visible_segments_merges_overlaps_and_runs():
    def total(segments):
        return sum(math.dist(*s[:2]) for s in visible_segments(Drawing.of(segments)))

    assert total(boxes(400, 0.4, 75)) == pytest.approx(2880)
    assert total(branch(6)) == pytest.approx(108 * 50)
    assert len(visible_segments(Drawing.of(redrawn(snowflake(300, 3), Random(2))))) == 192


@pytest.mark.parametrize("far", [1e9, 1e18, 1e300])
def test_a_huge_stray_line_is_simply_extra(far):
    flake = snowflake(300, 4)
    for stray in (path((0, 0), (-far, far)), path((-far, far / 3), (far, -far / 2))):
        found = diff(flake + stray, flake)
        assert (found.matches, found.refused) == (False, None)
        assert (len(found.extra), len(found.missing)) == (1, 0)
        assert diff(split(flake, Random(1)) + stray, flake + stray).matches


@pytest.mark.parametrize("bad", [math.nan, math.inf, -math.inf, 1.7e308])
def test_coordinates_that_are_not_finite_are_refused(bad):
    broken = Drawing.of([*LINE, Segment((0, 0), (bad, 1))])
    for pair in ((broken, broken), (broken, Drawing.of(LINE)), (Drawing.of(LINE), broken)):
        found = difference(*pair, Aspects(position=False))
        assert (found.matches, found.refused, len(found.extra)) == (False, "not_finite", 0)
    assert has_ink(broken, Aspects())
    assert visible_segments(broken) == LINE


def test_a_thousand_lines_through_one_point_are_compared():
    star = sunburst(1000)
    drifted = jittered(split(star, Random(1)), Random(1), 0.01)
    assert diff(drifted, star).matches
    found = diff(drifted, star[1:])
    assert (found.matches, found.refused, found.first_extra) == (False, None, ("segments", 0))


def test_past_the_work_limit_the_comparison_is_refused(monkeypatch):
    monkeypatch.setattr(work, "BASE_UNITS", 1000)
    monkeypatch.setattr(work, "UNITS_PER_ITEM", 0)
    found = diff(circle(100, 360), circle(100, 60), tolerance=1)
    assert (found.matches, found.refused, found.first_extra) == (False, "too_complex", None)
