import pytest
from sklearn.datasets import make_blobs
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.utils.estimator_checks import check_estimator

import nx_multires as mr

from ..graphs import rand_index
from ..processes import python


@pytest.mark.parametrize("resolution", [None, 1.0])
def test_scikit_learns_own_checks(resolution):
    results = check_estimator(mr.MultiresClustering(resolution))
    assert {result["status"] for result in results} <= {"passed", "skipped"}


def test_in_a_pipeline_and_precomputed():
    X, truth = make_blobs([900, 200, 30], 8, random_state=1)
    model = mr.MultiresClustering(random_state=0)
    labels = make_pipeline(StandardScaler(), model).fit_predict(X)
    assert rand_index(labels, truth) == 1
    again = mr.MultiresClustering(affinity="precomputed", random_state=0)
    assert again.fit_predict(model.affinity_matrix_).tolist() == labels.tolist()
    assert mr.MultiresClustering(5, random_state=0).fit(X).n_clusters_ > 10


def test_without_scikit_learn():
    script = """
import sys
sys.modules["sklearn"] = None
from nx_multires import *
try:
    from nx_multires import MultiresClustering
except ImportError as error:
    print(error)
"""
    assert "pip install scikit-learn" in python(script)
