"""The parts that the neighbour search and the regions share."""
