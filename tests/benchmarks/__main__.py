"""Run the benchmarks, and print Markdown tables. Run nothing else meanwhile."""

import argparse
import platform
from importlib.metadata import version

import nx_multires as mr

from ..graphs import FOLDER, karate, random_matrix
from . import (
    constraints,
    features,
    large,
    layers,
    long_searches,
    neighbours,
    objectives,
    scaling,
    speed,
    sweeps,
    trees,
    verdicts,
)

SECTIONS = {
    section.__name__: section
    for section in (
        speed.peers,
        speed.model_graphs,
        speed.ego_networks,
        speed.spinglass,
        speed.temperature,
        speed.frontier,
        objectives.leidenalg_objectives,
        objectives.afg_against_rb,
        long_searches.evolutionary_peers,
        long_searches.records,
        long_searches.threads,
        large.shared_searches,
        neighbours.neighbour_quality,
        neighbours.neighbour_verdicts,
        neighbours.million_points,
        sweeps.leiden_grid,
        sweeps.scale_finders,
        scaling.sizes,
        scaling.extremes,
        scaling.start_up,
        constraints.capped_sizes,
        constraints.exact_counts,
        constraints.updates,
        layers.leidenalg_layers,
        layers.layer_sizes,
        layers.drifting_groups,
        features.features,
        verdicts.hierarchies,
        verdicts.weak_structure,
        verdicts.false_alarms,
        verdicts.ladders,
        verdicts.automatic_choice,
        verdicts.labelled,
        verdicts.repeatability,
        trees.mixed_sizes,
    )
}
PACKAGES = [
    "numba",
    "numpy",
    "scipy",
    "networkx",
    "igraph",
    "leidenalg",
    "graspologic-native",
    "networkit",
    "vieclus",
    "tau-community-detection",
    "pygenstability",
    "sc-cluster-libreville",
]

if __name__ == "__main__":
    listing = "\n".join(
        f"{name}: {section.__doc__.splitlines()[0]}" for name, section in SECTIONS.items()
    )
    parser = argparse.ArgumentParser(
        description=__doc__, epilog=listing, formatter_class=argparse.RawTextHelpFormatter
    )
    parser.add_argument("sections", nargs="*", default=list(SECTIONS), help="all by default")
    names = parser.parse_args().sections
    if unknown := set(names) - set(SECTIONS):
        parser.error(f"unknown sections: {', '.join(unknown)}")
    if not FOLDER:
        parser.error("set NX_MULTIRES_GRAPHS to the folder of real graphs")
    print(
        f"Python {platform.python_version()}",
        *(f"{name} {version(name)}" for name in PACKAGES),
        sep=", ",
    )
    mr.find_scales(karate().sparse())  # compiles
    mr.rb_communities(karate().sparse(), effort="thorough")
    mr.rb_communities(random_matrix(50_000, 600_000, 0, groups=50), effort="fast")
    for name in names:
        SECTIONS[name]()
