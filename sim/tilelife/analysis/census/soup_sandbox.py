"""The sandbox on which a piece of a trail is run for long, stepped by the soups' own kernel."""

from tilelife.analysis.sandbox import Ends, PlaneSandbox, States
from tilelife.analysis.work import Work
from tilelife.engine.choice import circuit_for
from tilelife.engine.emitter.hosts import current_host
from tilelife.engine.soups.kernel import SoupKernel, can_run
from tilelife.tilings import Tile


def kernel_for(sandbox: PlaneSandbox, leaps: bool) -> SoupKernel | None:
    is_walked = any(each.walked for each in sandbox.automaton.transitions.values())
    if is_walked or not (host := current_host()):
        return None
    if not can_run(circuit := circuit_for(sandbox.automaton)):
        return None
    return SoupKernel(host, circuit, sandbox.links, leaps)


class SoupSandbox(PlaneSandbox):
    """With more than two states, `run` gives only a measure of the population."""

    def __init__(self, like: PlaneSandbox, kernel: SoupKernel) -> None:
        super().__init__(like.tiling, like.rule, like.neighbours, like.reading, like.resolver)
        self._kernel = kernel

    def lay(self, cells: States) -> None:
        self._kernel.lay_cells(cells)

    def run(self, generations: int) -> list[int]:
        return self._kernel.populations(generations)

    def trail(self, generations: int) -> dict[Tile, Ends]:
        return self._kernel.trail(generations)

    def after(self, cells: States, generations: int) -> Work[States]:
        yield
        self.lay(cells)
        self.run(generations)
        return {tile: state for tile, (state, _) in self.trail(0).items()}
