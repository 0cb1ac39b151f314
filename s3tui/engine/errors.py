"""The ways a caller can be wrong."""


class BadInput(ValueError):
    """Something a user typed or wrote cannot be used. The message names the cause and the fix."""


class IllegalChoice(ValueError):
    """The option is not one that the decision offers."""


class OutOfPhase(IllegalChoice):
    """The machine does not allow this in its current phase."""
