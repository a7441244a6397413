from tilelife.analysis.railway import Railway
from tilelife.patterns.examples import EXAMPLES

board = EXAMPLES["railway-counter"].board()
railway = Railway(board)  # as it is now; a mislaid one raises PatternError
ones, twos, fours = railway.bits()
board.set_cells(railway.thrown(fours.switch.fork))  # the counter now stands at 4
board.step(10)
board.set_cells(Railway(board).reversed())  # turn the locomotive round
