"""The searches whose results the site publishes."""

from tilelab.glider_search import campaign as two_state
from tilelab.grower_search import campaign as growers
from tilelab.grower_search.plans import GrowerReport
from tilelab.lattice_search import campaign as ships
from tilelab.lattice_search import publishing
from tilelab.lattice_search.report import LatticeReport
from tilelab.patch_search import campaign as patches
from tilelab.search.campaign import Campaign

# In the order in which they run, since growers are sought where there are ships.
CAMPAIGNS: dict[str, Campaign[LatticeReport] | Campaign[GrowerReport] | Campaign[object]] = {
    "ships": Campaign[LatticeReport](ships.parts, publishing.publish),
    "growers": Campaign[GrowerReport](growers.parts, growers.publish),
    "two-state": Campaign(two_state.parts, two_state.publish, two_state.follow_ups),
    "patches": Campaign(patches.parts, patches.publish),
}
