"""The evaluator for S3's fights: two small networks, and the features that they read."""
