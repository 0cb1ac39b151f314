"""Treating the party's wounds, one Medicine throw each."""

from msgspec.structs import replace

from s3tui.engine.stages import Ask, Log, Option
from s3tui.systems.s3.body import Wound
from s3tui.systems.s3.declaration import mean_roll
from s3tui.systems.s3.scenes import recovery
from s3tui.systems.s3.scenes.events import WoundTreated
from s3tui.systems.s3.scenes.plot import Plot
from s3tui.systems.s3.scenes.results import mishap, open_menu
from s3tui.systems.s3.scenes.script import Offer
from s3tui.systems.s3.scenes.state import Attempt, StoryState, Transition
from s3tui.systems.s3.scenes.trial import AttemptRules, ThrowSetup


def wound_at(state: StoryState, who: int, index: int) -> Wound:
    """Returns the wound at `index` among those of hero `who`."""
    return (state.party[who].body.wounds or ())[index]


def offer_wound(plot: Plot, state: StoryState) -> Ask:
    """Asks which wound to treat. The default is the first worth treating, or to leave."""
    options = [
        Option("treat", target=who, count=index)
        for who, member in enumerate(state.party)
        for index in recovery.untreated(member.body)
        if (who, index) not in state.tended
    ]
    hopeful = (i for i, option in enumerate(options) if _worth_treating(plot, state, option))
    plain = next(hopeful, len(options))
    options.append(Option("leave"))
    if _is_automatic(plot, state):
        return Ask("care", "heroes", state.actor, (options[plain],))
    return Ask("care", "heroes", state.actor, tuple(options), plain)


def _is_automatic(plot: Plot, state: StoryState) -> bool:
    """Whether a physician is treating the wounds with no questions asked."""
    care = plot.branch(state).care
    return bool(care and care.automatic)


def _healers(plot: Plot, state: StoryState) -> tuple[int, ...]:
    """The cast indexes of all who may treat a wound: any physician, and then the heroes."""
    care = plot.branch(state).care
    physician = (plot.places[care.healer],) if care and care.healer else ()
    return physician if _is_automatic(plot, state) else (*physician, *state.present)


def _worth_treating(plot: Plot, state: StoryState, option: Option) -> bool:
    """Whether somebody's mean roll is at least as near to a patch as to a botch."""
    wound = wound_at(state, option.target or 0, option.count)
    return any(
        mean_roll(plot.sheet(state, who), "medicine")
        >= 0.75 * recovery.difficulty(wound, on_oneself=who == option.target)
        for who in _healers(plot, state)
    )


def take_wound(plot: Plot, state: StoryState, option: Option, log: Log) -> Transition:
    """Starts treating the chosen wound (`attempt`), or leaves (`move_on`)."""
    if option.target is None:
        return "move_on", state
    return "attempt", replace(
        state,
        actor=option.target,
        attempt=Attempt("treat", option.count),
        tended=state.tended | {(option.target, option.count)},
    )


def _setup(plot: Plot, state: StoryState) -> ThrowSetup:
    """Returns the Medicine throw for the chosen wound: who may make it, and its difficulty."""
    attempt = state.pending
    wound = wound_at(state, state.actor, attempt.subject)
    against = recovery.difficulty(wound, on_oneself=attempt.declared.who == state.actor)
    every_coin = _is_automatic(plot, state)
    return ThrowSetup(_healers(plot, state), ("medicine",), against, every_coin=every_coin)


def _judge(plot: Plot, state: StoryState, log: Log) -> Transition:
    """Applies a Medicine throw and gives `tend`, or gives `haggle` if it fell short."""
    attempt, patient = state.pending, state.actor
    result = recovery.treatment(attempt.total, attempt.against)
    wound = wound_at(state, patient, attempt.subject)
    healer = attempt.declared.who
    log.append(WoundTreated(healer, patient, wound, result, attempt.total, attempt.against))
    if result == "short":
        return "haggle", state
    before = state.party[patient].body
    after = recovery.apply_treatment(plot.sheet(state, patient), before, attempt.subject, result)
    tended = state.tended
    if result == "botched":
        log.append(mishap(patient, before, after))
        # Nobody gets a second try at what this treatment made or tore open.
        spoiled = set(recovery.untreated(after)) - set(recovery.untreated(before))
        tended |= {(patient, index) for index in spoiled}
    elif result == "healed":
        # The healed wound has left the list, so the patient's later wounds move up.
        tended = frozenset(
            (who, index - 1 if who == patient and index > attempt.subject else index)
            for who, index in tended - {(patient, attempt.subject)}
        )
    return open_menu("tend", replace(state.with_member(patient, body=after), tended=tended), log)


def _prices(plot: Plot, state: StoryState) -> tuple[Offer, ...]:
    """The one price of a treatment that fell short: the shortfall in Breath."""
    shortfall = state.pending.against - state.pending.total
    return (Offer(label="Bear it, and be patched", breath=-shortfall),)


def _settle(plot: Plot, state: StoryState, paid: bool, log: Log) -> Transition:
    """Patches the wound if the price was paid. Gives `tend`."""
    if paid:
        who = state.actor
        sheet, body = plot.sheet(state, who), state.party[who].body
        body = recovery.apply_treatment(sheet, body, state.pending.subject, "patched")
        state = state.with_member(who, body=body)
    return open_menu("tend", state, log)


def _succeeds(total: int, against: int) -> bool:
    """Whether a Medicine total heals or patches a wound of this difficulty."""
    return recovery.treatment(total, against) in ("healed", "patched")


TREATMENT = AttemptRules(_setup, _judge, _prices, _settle, _succeeds)
