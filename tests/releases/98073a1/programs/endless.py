import tilelife

hats = tilelife.patch("hat", "endless")
board = tilelife.Board(hats, "Edmond-hat")
tile = board.tile_at(1e5, 1e5)  # (400009, 400008)
board.set_cells({tile: 1, board.neighbours_of(tile)[0]: 2})
board.step(100)
hats.contacts(tile)  # its neighbours anticlockwise, each with True if they share an edge
