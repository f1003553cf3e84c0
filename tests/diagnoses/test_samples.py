"""Every model-written sample gets its verdict, one of its codes, and no wrong line."""

import pytest
from helpers import COURSE, samples

from turtlelab.judge.diagnoses import calls_worth_storing
from turtlelab.judge.judge import judge
from turtlelab.judge.recursion import watched

SAMPLES = samples()


def title(sample):
    return f"{sample['exercise']}-{sample['name']}"


@pytest.mark.parametrize("sample", SAMPLES, ids=title)
def test_a_sample_is_judged_as_it_is_labelled(sample, check_source):
    result = check_source(sample["exercise"], sample["source"])
    assert result.passed == sample["passed"]
    if not result.passed:
        diagnosis = result.to_json()["diagnosis"]
        assert diagnosis["code"] in sample["codes"], diagnosis["message"]
        assert diagnosis["line"] in (None, *sample["lines"]), diagnosis["message"]


@pytest.mark.parametrize("name", ["boxes", "dragon", "hilbert", "tree"])
def test_the_stored_calls_give_the_same_diagnoses_as_the_solution(name, checker, tmp_path):
    exercise = COURSE.exercises[name]
    extra = calls_worth_storing(exercise, lambda call: checker.expected(exercise, call))
    assert not any(call.watch == "trace" for call in extra)
    cases = [case.call for case in exercise.cases]
    stored = {call.key for call in (*cases, *map(watched, cases), *extra)}
    wanted = {"level_off", "not_restored"}
    chosen = [s for s in SAMPLES if s["exercise"] == name and wanted & set(s["codes"])]
    assert chosen
    for sample in chosen:
        path = tmp_path / exercise.file_name
        path.write_text(sample["source"], "utf-8")
        with checker.bench(str(path), exercise) as bench:
            kit = bench._replace(expected=lambda c: bench.expected(c) if c.key in stored else None)
            assert judge(kit).diagnosis == judge(bench).diagnosis
