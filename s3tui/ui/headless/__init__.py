"""The app without a terminal or a clock, for screenshots and tests."""
