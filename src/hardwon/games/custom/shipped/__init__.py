"""The game files that come with Hardwon, each beside its sample campaign."""
