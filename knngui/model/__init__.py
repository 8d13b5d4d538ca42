"""The mathematics: arrays in and arrays out, on NumPy alone."""

from knngui.model.classifier import KNNClassifier as KNNClassifier
from knngui.model.cube import edge_length as edge_length
from knngui.model.metric import distances as distances
from knngui.model.mixture import GaussianMixture as GaussianMixture
from knngui.model.regressor import KNNRegressor as KNNRegressor
