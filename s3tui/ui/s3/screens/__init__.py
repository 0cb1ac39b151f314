"""The screens that set up or show S3's heroes, campaigns and endless modes."""
