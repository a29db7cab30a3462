"""Full Thrust ships from ftShipBuilder, in ftLibShip's JSON."""
