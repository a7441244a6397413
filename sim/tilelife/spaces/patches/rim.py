"""What every report says of a run that has met the rim of a patch."""

RIM_NOTE = "The pattern reached the rim of the patch, so on the whole tiling it may run otherwise."
