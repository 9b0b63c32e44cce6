"""A verdict as the contents of a file."""

from collections.abc import Sequence
from functools import partial
from typing import Any

import numpy as np

from ..execution.archive import Arrays, narrowed
from ..verdict.components import Verdict
from ..verdict.ladder import Finding
from .files import SavedResult

NUMBERS = ["low", "high", "value", "persistence", "score", "p_value", "stability"]


def packed(scales: Sequence[Any], n: int) -> tuple[dict[str, Any], Arrays, Arrays]:
    """Return the header, the arrays and the arrays by node of some scales and candidates."""
    shape = len(scales), n
    numbers = [[getattr(scale, name) for name in NUMBERS] for scale in scales]
    labels = np.array([scale._labels for scale in scales], np.uint32).reshape(shape)
    confidence = np.array([scale._confidence for scale in scales], float).reshape(shape)
    return (
        {"reasons": [scale.reason for scale in scales]},
        {"scale_numbers": np.array(numbers, float).reshape(len(scales), len(NUMBERS))},
        {"scale_labels": narrowed(labels), "confidence": confidence},
    )


def unpacked(saved: SavedResult) -> Verdict:
    """Return the verdict in a file."""
    reasons, findings = saved.header["reasons"], []
    for reason, numbers, labels, confidence in zip(
        reasons,
        saved.arrays["scale_numbers"].astype(float).tolist(),
        saved.partitions("scale_labels", len(reasons)),
        saved.by_node("confidence", len(reasons)),
        strict=True,
    ):
        fields: dict[str, Any] = dict(zip(NUMBERS, numbers, strict=True))
        fields["stability"] = partial(float, fields["stability"])
        fields["confidence"] = partial(np.array, confidence, float)
        findings.append(Finding(labels, valleys=False, reason=reason, **fields))
    return Verdict(
        [finding for finding in findings if finding.reason is None],
        [finding for finding in findings if finding.reason is not None],
    )
