import tilelife

hats = tilelife.patch("hat", 4)  # 7,921 tiles
board = tilelife.Board(hats, "Edmond-hat")
board.set_cells({3521: 1, 3518: 2})
board.step(40)
board.field.rim_reached  # False: so far, this is the run on the whole plane
hats.corner[3521], hats.polygon(3521)  # its neighbours, and its corners
