"""What one person may see of a campaign, as typed results. Doors draw from these alone."""
