"""What `tilelife run` does: load a pattern on its board, step it, and write the results."""

from tilelab.running.loading import BoardOptions, load
from tilelab.running.outputs import Outputs
from tilelab.running.reporting import report

__all__ = ["BoardOptions", "Outputs", "load", "report"]
