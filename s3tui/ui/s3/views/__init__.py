"""The views that draw S3's activities, for play and replay alike."""
