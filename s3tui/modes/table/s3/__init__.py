"""S3 at a real table. Attacks and upkeep are played by the stages of a fight."""
