from tilelife import Board, read_table

rule = read_table("""@RULE Fall
@TABLE
n_states:2
neighborhood:vonNeumann
symmetries:none
0,1,{0,1},{0,1},{0,1},1
1,0,{0,1},{0,1},{0,1},0
""")
board = Board("square", rule)
board.set_cells([(0, 0, 0)])
board.step(5)
assert board.cells() == {(0, -5, 0): 1}
