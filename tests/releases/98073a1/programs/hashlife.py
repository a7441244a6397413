from tilelab.wasm_host import use_wasmtime
from tilelife import read_pattern, write_macrocell
from tilelife.patterns import library_pattern

use_wasmtime()
board = library_pattern("gosper-gun").board()
board.step(2**30)
assert (board.engine, board.population) == ("hashlife", 178_957_021)
assert read_pattern(write_macrocell(board)).board().population == 178_957_021
