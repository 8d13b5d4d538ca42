"""The app's mathematics, on NumPy alone. The names here are described in docs/model.md."""

from knngui.model.bayes.densities import Normal as Normal
from knngui.model.bayes.densities import Piecewise as Piecewise
from knngui.model.bayes.line import LineMixture as LineMixture
from knngui.model.bayes.mixture import GaussianMixture as GaussianMixture
from knngui.model.curse.ball import ball_share as ball_share
from knngui.model.curse.ball import median_nearest as median_nearest
from knngui.model.curse.cube import edge_length as edge_length
from knngui.model.knn.classifier import KNNClassifier as KNNClassifier
from knngui.model.knn.metric import distances as distances
from knngui.model.knn.regressor import KNNRegressor as KNNRegressor
from knngui.model.knn.rule import Rule as Rule
