"""A sweep on a Dask cluster, with a checkpoint. Needs the extra ``dask``."""

import tempfile
from pathlib import Path

from distributed import Client

import nx_multires as mr

if __name__ == "__main__":  # Dask's worker processes import this file.
    G = mr.generators.nested_partition_graph((5, 10), 60, degrees=(1, 4, 10), seed=0)
    with (
        Client(n_workers=2, threads_per_worker=1, dashboard_address=None) as client,
        tempfile.TemporaryDirectory() as folder,
    ):
        profile = mr.sweep(
            G, seed=0, executor=client.get_executor(), checkpoint=Path(folder, "checkpoint.npz")
        )
        profile.save(Path(folder, "profile.npz"))
        print(mr.Profile.load(Path(folder, "profile.npz"), G))

    here = mr.sweep(G, seed=0)
    same = [p.high for p in here.plateaus] == [p.high for p in profile.plateaus]
    print("The same plateaus as on this machine's threads:", same)
