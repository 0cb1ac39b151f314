"""The phases of an activity, declared once as a `transitions` machine."""

from collections.abc import Mapping
from functools import cached_property
from types import SimpleNamespace

from transitions import EventData, Machine, MachineError, State

from s3tui.engine.errors import OutOfPhase


class _Phase(State):
    """A state without callbacks. The library's own logs two lines at INFO for every transition."""

    def enter(self, event_data: EventData) -> None:
        """Does nothing, so that entering a phase logs nothing."""

    def exit(self, event_data: EventData) -> None:
        """Does nothing, so that leaving a phase logs nothing."""


class Flow:
    """Which trigger leads where from each phase. The first phase is where play starts."""

    def __init__(self, name: str, phases: Mapping[str, Mapping[str, str]]) -> None:
        self.name = name
        self.initial = next(iter(phases))
        # One machine serves every game: without models it keeps no state of its own.
        self.machine = Machine(
            model=None,
            states=[_Phase(phase) for phase in phases],
            initial=self.initial,
            transitions=[
                {"trigger": trigger, "source": source, "dest": dest}
                for source, exits in phases.items()
                for trigger, dest in exits.items()
            ],
            auto_transitions=False,
        )

    def go(self, phase: str, trigger: str) -> str:
        """Fires a trigger in the given phase, and returns the phase that the machine moves to."""
        model = SimpleNamespace(state=phase)
        try:
            self.machine.events[trigger].trigger(model)
        except (KeyError, MachineError):
            raise self._refusal(phase, trigger) from None
        return str(model.state)

    def look_up(self, phase: str, trigger: str) -> str:
        """Returns what `go` would, from a table. It is far faster, for look-ahead and bulk play."""
        try:
            return self.table[phase][trigger]
        except KeyError:
            raise self._refusal(phase, trigger) from None

    @cached_property
    def table(self) -> dict[str, dict[str, str]]:
        """The phase that each trigger leads to from each phase, as `table[phase][trigger]`."""
        table: dict[str, dict[str, str]] = {phase: {} for phase in self.machine.states}
        for trigger, event in self.machine.events.items():
            for source, (transition,) in event.transitions.items():
                table[source][trigger] = str(transition.dest)
        return table

    def diagram(self) -> str:
        """The machine as a Mermaid state diagram."""
        lines = ["stateDiagram-v2", f"    [*] --> {self.initial}"]
        for source, exits in self.table.items():
            lines += [f"    {source} --> {dest}: {trigger}" for trigger, dest in exits.items()]
            if not exits:
                lines.append(f"    {source} --> [*]")
        return "\n".join(lines)

    def _refusal(self, phase: str, trigger: str) -> OutOfPhase:
        """Builds the error for a trigger that the phase does not allow."""
        return OutOfPhase(f"`{trigger}` is not allowed in the `{phase}` phase of {self.name}")
