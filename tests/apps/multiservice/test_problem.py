from itertools import product

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import ranloom
from ranloom.apps.multiservice import features, planner, teacher
from ranloom.apps.multiservice.network import EMBB, URLLC, Network
from ranloom.apps.multiservice.problem import MOST_CUT_DB, Plan, Problem, objective, project

NETWORK = Network(ranloom.make_twin("colosseum-20mhz").layout)


def random_problem(random, ues, cells=4, steps=1, most_prbs=20):
    cell = np.sort(random.integers(cells, size=ues))
    wants = np.array([[1, 0], [0, 1], [1, 1]])[random.integers(3, size=ues)]
    return Problem(
        network=NETWORK,
        steps=steps,
        latency_weight=float(np.exp(random.normal(0, 1.5))),
        packet_bytes=125.0,
        ue=np.arange(ues),
        cell=cell,
        prbs=random.integers(1, most_prbs + 1, size=(cells, 2))[cell],
        queued_bytes=wants * random.exponential(150, (ues, 2)),
        arriving_bytes=wants * random.exponential(60, (ues, 2)),
        sinr_db=random.uniform(-5, 32, (ues, 2)),
    )


def assert_feasible(problem, plan):
    rows = np.arange(len(problem.ue))
    for service, first, prbs, power_db in zip(*plan, strict=True):
        assert problem.wants[rows, service][prbs > 0].all()
        assert (first >= 0).all()
        assert (prbs >= 0).all()
        assert (first + prbs <= problem.prbs[rows, service]).all()
        taken = [
            (problem.cell[u], service[u], prb)
            for u in rows
            for prb in range(first[u], first[u] + prbs[u])
        ]
        assert len(taken) == len(set(taken))
        assert ((power_db >= -MOST_CUT_DB) & (power_db <= 0)).all()
        share = prbs * NETWORK.prb_share[service] * 10 ** (power_db / 10)
        usual = (problem.prbs * NETWORK.prb_share).sum(axis=1)
        assert (problem.cell_sum(share) <= usual + 1e-9).all()


@given(
    seed=st.integers(0, 10**6),
    ues=st.integers(1, 80),
    scale=st.sampled_from([1e-9, 0.01, 1, 30, 1e30]),
    odd=st.sampled_from([0.0, np.nan, np.inf, -np.inf]),
)
def test_any_output_is_projected_onto_the_constraints(seed, ues, scale, odd):
    random = np.random.default_rng(seed)
    problem = random_problem(random, ues, steps=8)
    outputs = random.normal(0, scale, (ues, planner.FRAME_STEPS, planner.OUTPUTS))
    outputs[random.random(outputs.shape) < 0.1] = odd
    assert_feasible(problem, planner.decode(problem, outputs))


def test_a_ue_with_both_services_gets_each_in_its_share_of_the_steps():
    problem = random_problem(np.random.default_rng(0), 30, steps=40)
    plan = project(problem, np.full((40, 30), 0.75), np.ones((40, 30, 2)), np.zeros((40, 30, 2)))
    both = problem.wants.all(axis=1)
    assert both.any()
    assert (plan.service[:, both].sum(axis=0) == 30).all()


@pytest.mark.parametrize("seed", range(25))
def test_the_optimiser_matches_brute_force(seed):
    problem = random_problem(np.random.default_rng(seed), 3, cells=1, most_prbs=4)
    choices = [
        [(s, n) for s in np.flatnonzero(wants) for n in range(problem.prbs[0, s] + 1)]
        for wants in problem.wants
    ]
    best, zeros = -np.inf, np.zeros((1, 3))
    for choice in product(*choices):
        service, prbs = np.array(choice).T
        if all(prbs[service == s].sum() <= problem.prbs[0, s] for s in (EMBB, URLLC)):
            best = max(best, objective(problem, Plan(service[None], zeros, prbs[None], zeros)))
    assert objective(problem, teacher.solve(problem)) == pytest.approx(best)


@pytest.mark.parametrize("ues", [1, 24, 100])
def test_the_optimisers_plan_is_feasible_and_survives_being_a_target(ues):
    problem = random_problem(np.random.default_rng(ues), ues, steps=40)
    plan = teacher.solve(problem)
    assert_feasible(problem, plan)
    outputs = planner.encode(problem, plan, 40)
    outputs[..., planner.LOGIT] = 100 * outputs[..., planner.LOGIT] - 50
    again = planner.decode(problem, np.nan_to_num(outputs, nan=-50))
    assert np.array_equal(again.prbs, plan.prbs)
    assert objective(problem, again) == pytest.approx(objective(problem, plan))


def test_a_higher_weight_gives_urllc_more():
    def urllc_prbs(weight):
        problem = random_problem(np.random.default_rng(1), 24, steps=40)
        plan = teacher.solve(Problem(**vars(problem) | {"latency_weight": weight}))
        return (plan.prbs * plan.service).sum()

    assert urllc_prbs(0.03) < urllc_prbs(0.3) < urllc_prbs(3)


def test_a_ues_features_depend_on_its_own_cell_alone():
    problem = random_problem(np.random.default_rng(2), 24)
    rows = problem.cell == 2
    arrays = {k: v[rows] for k, v in vars(problem).items() if isinstance(v, np.ndarray)}
    alone = features.features(Problem(**vars(problem) | arrays))
    assert alone.shape == (rows.sum(), features.FEATURES)
    np.testing.assert_allclose(alone, features.features(problem)[rows], atol=1e-5)
