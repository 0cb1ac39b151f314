"""The descriptions of S3's positions as sentences, for plain play."""
