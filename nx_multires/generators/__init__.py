"""Test graphs with communities at several scales.

Planted levels are the node attributes ``level_0`` (the coarsest), ``level_1`` and so on.
"""

from .hierarchies import hierarchical_scale_free_graph, nested_partition_graph
from .social import weighted_social_graph

__all__ = ["hierarchical_scale_free_graph", "nested_partition_graph", "weighted_social_graph"]
