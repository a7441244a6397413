from tilelife.analysis.growers.reduction import growers_in
from tilelife.analysis.growers.zoo import growers_on

gun = growers_on("3.12.12")[0]
[again] = growers_in(gun.world, gun.form.cells)   # each source in any tiles, alone and reduced
assert (again.kind, again.gain) == ("gun", gun.gain)
