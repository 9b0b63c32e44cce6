"""What NetworkX reads about the backend, during every ``import networkx``."""

from typing import Any


def backend_info() -> dict[str, Any]:
    """Describe the backend."""
    parameters = {
        "effort : str, optional": "'fast', 'default' or 'thorough'.",
        "**options": "Any other keyword of `nx_multires.rb_communities`.",
    }
    return {
        "backend_name": "multires",
        "project": "nx-multires",
        "package": "nx_multires",
        "short_summary": "Multiresolution community detection by multilevel annealing.",
        "functions": {
            name: {
                "additional_docs": (
                    f"Maximises the same objective by multilevel annealing. `{ignored}` has "
                    "no effect, and `max_level` is not supported."
                ),
                "additional_parameters": parameters,
            }
            for name, ignored in (
                ("louvain_communities", "threshold"),
                ("leiden_communities", "theta"),
            )
        },
    }
