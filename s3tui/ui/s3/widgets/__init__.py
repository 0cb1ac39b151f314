"""The parts from which S3's views and screens are drawn."""
