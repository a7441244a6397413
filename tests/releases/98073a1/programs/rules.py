import tilelife
from tilelife.rules.arrangements.classes import class_of
from tilelife.rules.arrangements.rule import rule_of_classes
from tilelife.rules.rings import whole_shapes

space = tilelife.Board("hat").space
kind, around = space.ring_about(3521, "corner")  # the neighbours, anticlockwise
name = class_of(kind.ring.word, 0b11)  # with the first two alive
shapes = whole_shapes(space.rings("corner").kinds)  # every ring on the board
rule = rule_of_classes(birth=[name], survival=[], shapes=shapes)
assert str(rule) == f"B2({name})/S"

from tilelife import parse_rule

rule = parse_rule("345/2/4")
assert (rule.birth, rule.survival, rule.states, rule.reach) == ({2}, {3, 4, 5}, 4, 1)
assert str(rule) == "B2/S345/C4"
