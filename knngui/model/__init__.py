"""The mathematics: arrays in and arrays out, on NumPy alone."""

from knngui.model.bayes.mixture import GaussianMixture as GaussianMixture
from knngui.model.curse.cube import edge_length as edge_length
from knngui.model.knn.classifier import KNNClassifier as KNNClassifier
from knngui.model.knn.metric import distances as distances
from knngui.model.knn.regressor import KNNRegressor as KNNRegressor
from knngui.model.knn.rule import Rule as Rule
