import pytest

from rummy.coaching.estimates import Estimate, bar_for, coach_estimate, refined


def test_more_comparisons_need_more_evidence():
    assert bar_for(1) == pytest.approx(1.96, abs=0.01)
    assert Estimate(2.2, 1).is_a_loss(bar_for(1))
    assert not Estimate(2.2, 1).is_a_loss(bar_for(10))


@pytest.mark.parametrize(("cost", "is_a_loss"), [(1.9, False), (2.1, True)])
def test_on_the_coachs_word_a_loss_is_what_a_review_calls_a_mistake(cost, is_a_loss):
    assert coach_estimate(cost, noise=2).is_a_loss() == is_a_loss


def test_rollouts_move_an_estimate_by_their_precision_and_replace_one_that_they_refute():
    before = Estimate(6, 2)
    assert refined(before, Estimate(2, 2), 1.96).cost == pytest.approx(4)
    assert refined(before, Estimate(-20, 30), 1.96).cost == pytest.approx(5.9, abs=0.05)
    assert refined(before, Estimate(-3, 1), 1.96) == (-3, 1)
