"""How each activity looks. The play screen and the replay screen show the same views."""
