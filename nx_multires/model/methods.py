"""The two multiresolution methods, each a family of objectives on one network.

A few sums over a partition, its *summary*, give its quality at every resolution. Both
methods are also placed on one axis, the *zoom*: γ for RB and ``1 + r / <s>`` for AFG,
which agree on a regular graph.
"""

import math
from abc import ABC, abstractmethod
from collections.abc import Callable
from typing import Any, ClassVar, NamedTuple, Self

import numpy as np

from .. import checks
from ..kernels.arrays import Floats, Indices
from .kernels.partitions import internal_weight
from .labels import community_sums
from .network import Network
from .null_models import NULL_MODELS, Channel, NullModel, negative_channels, strength_channels


class Objective(NamedTuple):
    """One method at one resolution, as the annealer takes it."""

    mass: Floats  # node by channel
    coupling: Floats
    distant: bool  # whether nodes can attract each other without a link
    first: Indices | None = None  # These two are as in the annealer's `Masses`.
    place: Indices | None = None


def expected_weight(channels: list[Channel], labels: Indices) -> float:
    """Return the weight that channels expect inside the communities."""
    return sum(
        (
            coupling * float(np.square(community_sums(labels, mass)).sum())
            for mass, coupling in channels
        ),
        0.0,
    )


def _objective(channels: list[Channel], distant: bool) -> Objective:
    masses, couplings = zip(*channels, strict=True)
    return Objective(np.array(masses).T.copy(), np.array(couplings), distant)


class Method(ABC):
    """What the search and the sweep need to know of a method."""

    name: ClassVar[str]
    parameter: ClassVar[str]
    symbol: ClassVar[str]
    neutral: ClassVar[float]  # the value that gives ordinary modularity

    separable: bool = False  # whether `matching` is exact
    floor: float  # the value at zoom 0
    span: float  # the change in value for each unit of zoom

    def __init__(self, network: Network, null_model: str) -> None:
        self.network, self.null_model = network, null_model
        self.scored = network  # the weights that count inside a community

    def on(self, network: Network) -> "Method":
        """Return the same method on another network."""
        return type(self)(network, self.null_model)

    @property
    def heat(self) -> Floats:
        """Each node's unit of temperature."""
        return self.scored.mean_link

    @property
    def finest(self) -> int:
        """The number of communities at the highest resolution."""
        return self.network.n

    def zoom(self, value: Any) -> Any:
        """Return the zoom of a value, or of an array of them."""
        return (value - self.floor) / self.span

    def value(self, zoom: Any) -> Any:
        """Return the γ or r of a zoom, or of an array of them."""
        return self.floor + zoom * self.span

    def ratio(self, low: float, high: float) -> float:
        """Return the ratio of two values' zooms."""
        return float(self.zoom(high) / self.zoom(low)) if self.zoom(low) else math.inf

    def internal(self, labels: Indices) -> float:
        """Return the weight inside the communities, loops included."""
        return internal_weight(*self.scored.links, labels) + float(self.scored.loops.sum())

    def total(self, value: float) -> float:
        """Return the weight by which the quality is divided at a γ or r."""
        return self.network.total

    @abstractmethod
    def checked(self, value: object) -> float:
        """Return a user's γ or r, if the method is defined there."""

    @abstractmethod
    def objective(self, value: float) -> Objective:
        """Return the objective at a γ or r."""

    @abstractmethod
    def matching(self, part: Self, value: float) -> float:
        """Return the γ or r that acts on a component as ``value`` does on it alone."""

    @abstractmethod
    def summary(self, labels: Indices) -> Floats:
        """Return the sums that give a partition's quality at every value."""

    @abstractmethod
    def quality(self, summary: Floats, value: float) -> float:
        """Return a partition's quality at a γ or r."""

    @abstractmethod
    def curve(self, summaries: Floats) -> tuple[Floats, Floats, Floats]:
        """Return polynomials in the zoom that rank partitions as their qualities do.

        ``summaries`` has a column for each partition. The constant terms come first.
        """


class ReichardtBornholdt(Method):
    """The Potts model: γ multiplies the null model."""

    name, parameter, symbol, neutral = "rb", "resolution", "γ", 1.0

    def __init__(self, network: Network, null_model: str) -> None:
        super().__init__(network, null_model)
        self.floor = 0.0
        self._set_up(checks.choice("null_model", null_model, NULL_MODELS))

    def _set_up(self, model: Callable[[Network], NullModel]) -> None:
        network, expected = self.network, model(self.network)
        self.span, self._excluded, self._channels = (
            expected.typical,
            expected.excluded,
            expected.channels,
        )
        self.scored, self.separable = expected.scored or network, not network.signed
        self._at_one = _objective(expected.channels, network.signed or expected.attracts)

    def _expected(self, labels: Indices) -> float:
        return expected_weight(self._channels, labels)

    def checked(self, value: object) -> float:
        return checks.within("resolution", value, 0, np.inf)

    def objective(self, value: float) -> Objective:
        return self._at_one._replace(coupling=value * self._at_one.coupling)

    def matching(self, part: Self, value: float) -> float:
        own, theirs = (abs(method._at_one.coupling[0]) for method in (self, part))
        return float(value * (theirs / own)) if own else value

    def summary(self, labels: Indices) -> Floats:
        return np.array([self.internal(labels), self._expected(labels) - self._excluded])

    def quality(self, summary: Floats, value: float) -> float:
        internal, expected = summary.tolist()
        total = self.total(value)
        return (internal - value * expected) / total if total else 0.0

    def curve(self, summaries: Floats) -> tuple[Floats, Floats, Floats]:
        internal, expected = summaries
        return internal, -expected * self.span, np.zeros_like(internal)


class ArenasFernandezGomez(Method):
    """Modularity of ``W + rI``: r adds to every node's mass, and no loop is inserted."""

    name, parameter, symbol, neutral = "afg", "resistance", "r", 0.0

    def __init__(self, network: Network, null_model: str) -> None:
        super().__init__(network, null_model)
        if null_model != "configuration":
            raise ValueError(
                f"AFG is defined only for null_model='configuration', not {null_model!r}; "
                "use method='rb'"
            )
        self._mean = network.positive.total / max(network.n, 1)
        self.floor, self.span = 0.0 - self._mean * network.unit, (self._mean or 1) * network.unit
        (self._strength, _), *self._imbalance = strength_channels(
            network.positive, network.directed, 1
        )
        self._negative = negative_channels(network)

    def checked(self, value: object) -> float:
        resistance = checks.finite("resistance", value)
        if resistance <= self.floor and resistance != 0:
            raise ValueError(
                f"resistance must be above {self.floor!r}, minus the mean strength, not {value}"
            )
        return resistance

    def total(self, value: float) -> float:
        return self.network.total + self.network.n * (value / self.network.unit)

    def _mean_with(self, value: float) -> float:
        """Return the mean strength of the positive weights of ``W + rI``."""
        return self._mean + value / self.network.unit

    def objective(self, value: float) -> Objective:
        mass = self._strength + value / self.network.unit
        coupling = 1 / (self._mean_with(value) * self.network.n or 1)
        channels = [(mass, coupling)] + [(m, sign * coupling) for m, sign in self._imbalance]
        # In a directed graph, the masses that multiply are the out- and in-strengths.
        positive = self.network.positive
        weakest = min(positive.out.min(initial=np.inf), positive.into.min(initial=np.inf))
        distant = self.network.signed or bool(weakest + value / self.network.unit < 0)
        return _objective(channels + self._negative, distant)

    def matching(self, part: Self, value: float) -> float:
        # The component's mean mass m must give it the same pull: n * m**2 / total(r) = alone.
        # Beside many weak nodes no r may pull so gently, and the gentlest is returned.
        alone = part._mean_with(value) * self.network.n / part.network.n
        excess = part._mean - self._mean
        discriminant = alone**2 - 4 * alone * excess
        mass = (alone + math.sqrt(discriminant)) / 2 if discriminant > 0 else 2 * excess
        return (mass - part._mean) * self.network.unit

    def summary(self, labels: Indices) -> Floats:
        # A community's mass is ``surplus + size * mean``, which stays exact near the bound.
        size = np.bincount(labels).astype(float)
        surplus = community_sums(labels, self._strength - self._mean)
        squares = [
            np.square(surplus).sum() + expected_weight(self._imbalance, labels),
            2 * (surplus * size).sum(),
            np.square(size).sum(),
        ]
        kept = self.internal(labels) - expected_weight(self._negative, labels)
        return np.array([kept, *np.divide(squares, max(self.network.n, 1))])

    def quality(self, summary: Floats, value: float) -> float:
        kept, constant, linear, square = summary.tolist()
        mean, added = self._mean_with(value), self.network.n * (value / self.network.unit)
        expected = constant / mean + linear + square * mean if mean else 0.0
        total = self.total(value)
        return (kept + added - expected) / total if total else 0.0

    def curve(self, summaries: Floats) -> tuple[Floats, Floats, Floats]:
        kept, constant, linear, square = summaries
        mean = self.span / self.network.unit
        return -constant, (kept - linear) * mean, -square * mean**2


METHODS: dict[str, type[Method]] = {
    method.name: method for method in (ReichardtBornholdt, ArenasFernandezGomez)
}
