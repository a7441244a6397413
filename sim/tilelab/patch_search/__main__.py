"""Remakes patch_findings.json. It can be stopped at any time, and carries on when run again."""

import argparse

from tilelab.patch_findings import PATH
from tilelab.patch_search.campaign import parts, publish
from tilelab.search.campaign import Campaign
from tilelab.search.runner import Runner

if __name__ == "__main__":
    parser = argparse.ArgumentParser("python -m tilelab.patch_search", description=__doc__)
    parser.add_argument("--workers", type=int, help="how many processes; the default is one a core")
    runner = Runner(workers=parser.parse_args().workers)
    Campaign(parts, publish).run(lambda _: runner, PATH.parents[1])
