"""What every rule system is built from: stages, dice, events and pack entries."""
