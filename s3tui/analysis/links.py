"""Looking ahead through the links that lead from one scenario into another and back."""

from s3tui.play.position import Graph, Position
from s3tui.systems import open_activity


class LinkCrosser:
    """Gives each link a graph of its own, so that a position says where play will return to."""

    def __init__(self) -> None:
        self._entered: dict[Position, Position] = {}
        self._outer: dict[Graph, Position] = {}

    def cross(self, position: Position) -> Position:
        """The next position that waits for a choice or a throw, or at which all play is over."""
        while position.ask is None and not position.dice:
            if position.outcome is None:
                position = self._entered.get(position) or self._enter(position)
            elif outer := self._outer.get(position.graph):
                position = outer.resumed(position.outcome)
            else:
                break
        return position

    def _enter(self, position: Position) -> Position:
        """Returns the first position of the linked scenario, and remembers the way back."""
        link = position.link()
        assert link is not None
        graph = Graph(open_activity(link[0]), position.graph.memory, position.graph.timeless)
        self._outer[graph] = position
        self._entered[position] = graph.start(link[1])
        return self._entered[position]
