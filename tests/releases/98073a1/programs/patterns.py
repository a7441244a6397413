from tilelife import read_pattern, write_rle
from tilelife.analysis.identify import identify

board = read_pattern("xq4_153").board()
board.step(8)
assert identify(board).period == 4
assert read_pattern(write_rle(board)).cells == board.cells()
