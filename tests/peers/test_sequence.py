"""src/sequence against hmmlearn and pykalman."""

import json

import numpy as np
import pytest
from hmmlearn.hmm import GMMHMM, GaussianHMM
from pykalman import KalmanFilter


def probe(run, tmp_path, arguments, parameters, frames):
    np.concatenate([np.ravel(part) for part in parameters]).tofile(tmp_path / "parameters")
    frames.astype(np.float32).tofile(tmp_path / "frames")
    return json.loads(run("tests/sequence", *arguments, tmp_path / "parameters", tmp_path / "frames"))


def random_chain(model, random):
    model.startprob_ = random.dirichlet(np.ones(model.n_components))
    model.transmat_ = random.dirichlet(np.ones(model.n_components), model.n_components)


@pytest.mark.parametrize("seed", range(4))
def test_likelihoods_paths_and_posteriors_are_hmmlearns(run, tmp_path, seed):
    random = np.random.default_rng(seed)
    states, components, size = 3 + seed, 1 + seed, 5
    model = GMMHMM(states, components, random_state=seed)
    random_chain(model, random)
    model.weights_ = random.dirichlet(np.ones(components), states)
    model.means_ = random.normal(0, 1, (states, components, size))
    model.covars_ = random.uniform(0.3, 2, (states, components, size))
    frames = model.sample(400)[0].astype(np.float32).astype(float)
    mixtures = np.concatenate([model.weights_[..., None], model.means_, model.covars_], axis=2)
    ours = probe(
        run,
        tmp_path,
        ("hmm", states, components, size, 1, 0),
        (model.startprob_, model.transmat_, mixtures),
        frames,
    )
    best, path = model.decode(frames)
    assert ours["likelihood"] == pytest.approx(model.score(frames), rel=1e-12)
    assert ours["best"] == pytest.approx(best, rel=1e-12)
    assert ours["path"] == path.tolist()
    np.testing.assert_allclose(ours["posteriors"], model.predict_proba(frames).ravel(), atol=1e-10)


def test_baum_welch_arrives_where_hmmlearn_does(run, tmp_path):
    random = np.random.default_rng(9)
    model = GaussianHMM(4, n_iter=6, tol=-np.inf, init_params="", covars_prior=0, random_state=0)
    random_chain(model, random)
    model.n_features, model.means_, model.covars_ = 3, random.normal(0, 1, (4, 3)), np.ones((4, 3))
    frames = (1.3 * model.sample(900)[0]).astype(np.float32).astype(float)

    def parameters():
        variances = np.diagonal(model.covars_, axis1=1, axis2=2)
        return model.startprob_, model.transmat_, np.hstack([np.ones((4, 1)), model.means_, variances])

    ours = probe(run, tmp_path, ("hmm", 4, 1, 3, 3, 6), parameters(), frames)
    model.fit(frames, [300] * 3)
    np.testing.assert_allclose(ours["trained"], np.concatenate([p.ravel() for p in parameters()]), atol=1e-8)


def test_the_kalman_smoother_is_pykalmans(run, tmp_path):
    random = np.random.default_rng(3)
    size, count = 4, 60
    a, root = random.normal(0, 0.4, (2, size, size))
    q, r, u = root @ root.T, random.uniform(0.1, 1, size), random.normal(0, 1, (3, size))
    states = random.integers(0, 3, count)
    frames = random.normal(0, 2, (count, size)).astype(np.float32).astype(float)
    frames[20:24] = np.nan
    ours = probe(run, tmp_path, ("lds", 3, size), (a, q, r, u), np.column_stack([frames, states]))

    # Our first entry is the time before the first frame.
    seen = np.ma.masked_invalid(np.vstack([np.full(size, np.nan), frames]))
    peer = KalmanFilter(
        a, np.eye(size), q, np.diag(r), u[states], np.zeros(size), np.zeros(size), np.eye(size)
    )
    means, covariances = peer.smooth(seen)
    np.testing.assert_allclose(ours["means"], means.ravel(), atol=1e-8)
    np.testing.assert_allclose(ours["covariances"], covariances.ravel(), atol=1e-8)
    assert ours["likelihood"] == pytest.approx(peer.loglikelihood(seen), rel=1e-9)
