import tilelife

board = tilelife.Board("3.3.4.3.4", "B3/S23", surface="klein", size=(6, 4))
assert board.size == (6.5, 4)  # this tiling's horizontal glide moves half a cell
assert len(board.tiles()) == 156

import tilelife
from tilelife.spaces.surfaces import allowed_surfaces, seams

snub_square = tilelife.tiling("3.3.4.3.4")
assert [seam.name for seam in seams(snub_square)] == ["1,0", "1,1", "1,-1", "0,1"]
assert tilelife.Board(snub_square, surface="klein", size=(6, 4), seam="1,1").size == (6, 4)
assert allowed_surfaces(tilelife.tiling("3.3.3.3.6")) == ("plane", "cylinder", "torus")
