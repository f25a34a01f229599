"""Games that a TOML file describes. The file is data only, and becomes the campaign's rules."""
