"""The scripted three months of the `memory` benchmark, with its model-written readings."""

from benchmarks.memory import play, readings, turns


def test_the_right_fact_is_in_the_prompt_nine_times_in_ten_and_a_withdrawn_one_never():
    score = play(turns(), readings())
    assert len(score.found) >= 9 * len(score.missed)
    assert len(score.found) > 30
    assert score.leaks == []
