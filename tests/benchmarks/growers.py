"""The row for the search for growers.

It is the processor time of one job of 2,048 soups, with its reductions.
"""

from time import process_time

from tilelab.grower_search.jobs import work
from tilelab.grower_search.plans import GrowerPlan


def rows():
    warm_up, job = (GrowerPlan("3.6.3.6", ("B3/S23",), "soups", n).jobs[0] for n in (32, 2048))
    work(warm_up)
    start = process_time()
    found = work(job)["growers"]
    rate = f"{2048 / (process_time() - start):,.0f} soups/s"
    yield "growers of Life on 3.6.3.6", rate, None, "on one core", None, bool(found)
