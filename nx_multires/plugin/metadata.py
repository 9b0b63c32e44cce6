"""What NetworkX reads about the backend, during every ``import networkx``."""

from typing import Any


def backend_info() -> dict[str, Any]:
    """Describe the backend."""
    return {
        "backend_name": "multires",
        "project": "nx-multires",
        "package": "nx_multires",
        "short_summary": "Multiresolution community detection by multilevel annealing.",
        "functions": {
            "louvain_communities": {
                "additional_docs": (
                    "Maximises the same modularity by multilevel annealing. `threshold` has "
                    "no effect, and `max_level` is not supported."
                ),
                "additional_parameters": {
                    "effort : str, optional": "'fast', 'default' or 'thorough'.",
                    "**options": "Any other keyword of `nx_multires.rb_communities`.",
                },
            }
        },
    }
