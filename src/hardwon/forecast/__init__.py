"""Plans and simulated campaigns, played through the real rules."""
