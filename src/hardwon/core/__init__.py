"""Actions, facts and replay: what every game shares. No I/O, no clock and no game names."""
