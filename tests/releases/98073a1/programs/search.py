from tilelife.analysis.ships.zoo import finds_on

ship = finds_on("V3.3.4.3.4")[0].ship
print(ship.rule, ship.form.period, ship.speed)

from tilelife import Board
from tilelife.live.curves import mean_field_of

life = mean_field_of(Board("square", "B3/S23"))
life.density(0.5), life.sensitivity   # 140/512, 1624/512
