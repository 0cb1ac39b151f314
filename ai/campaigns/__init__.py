"""The evaluator of campaigns, which puts a price on every road, reward and scene."""
