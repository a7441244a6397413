"""Scenes with a slip in them, as a reader of a figure might type."""

import random

RULES = """
B3/S23 23/3 B2/S/C3 B0/S8 B03/S23/C3 B2-a/S12 B2o/S2m34H B3(2e)/S2(1e1c),3 B3(exexo)/S2 B3,10/S2,3
3:B3/S2;4:B3/S23 R2,C2,M1,S3..5,B4..6,NM 5,34,45,34,58 B3/S23:T20,20 B3/S23:K20*,20 B3/S23:P9,9
LifeHistory B2/S/C3History B3/S23Super B0/S2History B3/S23:T8,8History WireWorld B4/S34L B2/S3V
0,n1>=2->1;any->0 MAPARYXfhZofugWaH7oaIDogA W30 Life B3/S23:T {what}
""".split()  # noqa: SIM905
SLIPS = ["", "999", *"0123456789,/:;-()*{}BSCHVLNTKxeaz "]
SETTINGS = [
    *({}, {}, {"neighbours": "edge"}, {"neighbours": "corner"}, {"reading": "normalized"}),
    *({"surface": surface, "size": "8x8"} for surface in ("klein", "torus")),
    *({"rle": rle} for rle in ("3o!", "x=3,y=1,rule=B2/S/C3\nABA!")),
    {"tiling": "penrose", "level": "2"},
    {"tiling": "{7,3}", "level": "endless"},
    {"tiling": "3.3.3.3.6", "surface": "klein"},
]


def slipped_scenes(count, seed=1):
    chance = random.Random(seed)
    for _ in range(count):
        rule = chance.choice(RULES)
        for _ in range(chance.choice([0, 1, 1, 2])):
            at = chance.randint(0, len(rule))
            rule = rule[:at] + chance.choice(SLIPS) + rule[at + chance.randint(0, 1) :]
        tiling = chance.choice(["square", "square", "3.4.6.4", "hexagonal", "triangular"])
        yield {"rule": rule, "tiling": tiling} | chance.choice(SETTINGS)
