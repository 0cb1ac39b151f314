"""The stat blocks of S3's entries, which are made of the same rules text as is shown in play."""
