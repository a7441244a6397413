"""What `tilelife certify` does. Only here do the prover and the checker meet."""

import json
import os
from pathlib import Path

from tilelab.check_certificate import CertificateError, check
from tilelab.inputs import file_bytes, naming
from tilelab.progress import progress
from tilelab.proving.prover import certify
from tilelab.proving.substitution import RECURRENCES
from tilelab.proving.verdict import FlightOutcome, FlightVerdict
from tilelab.running.loading import BoardOptions, load_aloud
from tilelife.patterns.writing import write_rle
from tilelife.spaces.space import ENDLESS


def certify_file(
    file: Path,
    setting: BoardOptions,
    folders: list[Path],
    rings: int,
    generations: int,
    part: int | None,
) -> FlightVerdict:
    """Nothing is called immortal until the checker agrees."""
    board, pattern = load_aloud(file, setting, folders)
    is_named = file != Path("-") and not os.path.exists(file)  # noqa: PTH110
    if is_named and setting.level is None and board.tiling.id in RECURRENCES:
        # The library keeps loops and oscillators on patches, only because they fit.
        board = pattern.on_level(ENDLESS).board()
    with progress("Proving"):
        name = file.name if is_named else pattern.name or file.stem
        verdict = certify(board, name, rings, generations, part)
    if not verdict.certificate:
        return verdict
    checked = _checked(verdict.certificate)
    if checked.outcome is FlightOutcome.IMMORTAL:
        return verdict
    reason = f"Not proved: its situations close, but the checker does not agree. {checked.reason}"
    return verdict._replace(outcome=FlightOutcome.UNPROVED, reason=reason, certificate=None)


def check_file(file: Path) -> FlightVerdict:
    with naming(file):
        return _checked(file_bytes(file).decode("utf-8-sig", "replace"))


def _checked(certificate: str) -> FlightVerdict:
    try:
        with progress("Checking"):
            return FlightVerdict(FlightOutcome.IMMORTAL, check(certificate))
    except CertificateError as refusal:
        return FlightVerdict(FlightOutcome.REFUSED, f"Refused. {refusal}")


def as_json(verdict: FlightVerdict) -> str:
    fields = verdict._asdict()
    del fields["certificate"]
    fields["counterexample"] = verdict.counterexample and write_rle(verdict.counterexample)
    return json.dumps({"immortal": verdict.outcome is FlightOutcome.IMMORTAL, **fields})


def as_text(verdict: FlightVerdict, saved: Path | None) -> str:
    """With the counterexample, unless that was `saved`."""
    if not verdict.counterexample:
        return verdict.reason
    rle = write_rle(verdict.counterexample).rstrip()
    where = f"{saved} has" if saved else "This is"
    lines = [verdict.reason, f"{where} a place where it does die. The start may never get there."]
    return "\n".join(lines if saved else [*lines, "", rle])
