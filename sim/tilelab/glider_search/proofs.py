"""The test of a design: does it fly for ever, in every legal surroundings?"""

import json

from tilelab.glider_findings import ProofJob, ProofResult
from tilelab.glider_search.tracks import centre, plane_of
from tilelab.proving.prover import certify
from tilelife.board import Board


def prove(job: ProofJob) -> ProofResult:
    plane = plane_of(job["tiling"])
    board, cells = Board(plane, job["rule"]), list(map(plane.checked, job["cells"]))
    board.set_cells(cells)
    verdict = certify(board, rings=job["rings"], generations=job["generations"])
    outcome, reason = verdict.outcome, verdict.reason
    if not verdict.certificate:
        return ProofResult(verdict=outcome, reason=reason, fewest=0, most=0, distance=0)
    sizes = [len(it["live"]) for it in json.loads(verdict.certificate)["situations"]]
    board.step(job["generations"])
    ways = (centre(plane, plane.checked(it)) - centre(plane, cells[0]) for it in board.cells())
    distance = int(min(map(abs, ways)))
    return ProofResult(
        verdict=outcome, reason=reason, fewest=min(sizes), most=max(sizes), distance=distance
    )
