"""The mathematics: arrays in and arrays out, on NumPy alone."""

from knngui.model.classifier import KNNClassifier as KNNClassifier
from knngui.model.metric import distances as distances
from knngui.model.mixture import GaussianMixture as GaussianMixture
from knngui.model.regressor import KNNRegressor as KNNRegressor
