import numpy as np

from knngui.model import KNNClassifier
from knngui.model.knn import plain


def test_predict_runs_the_vote_that_students_read(monkeypatch):
    knn = KNNClassifier([[0], [1], [5]], ["A", "A", "B"], k=1)
    assert knn.predict([[0.1]]).tolist() == ["A"]
    monkeypatch.setattr(plain, "winners", lambda *_: np.array([1]))
    assert knn.predict([[0.1]]).tolist() == ["B"]
