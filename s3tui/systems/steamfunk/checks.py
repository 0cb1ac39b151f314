"""A check up to its last die: teamwork, invocations, interposing, conceding and rerolls."""

from collections.abc import Iterator

from msgspec.structs import replace

from s3tui.engine.dice import Die, Result
from s3tui.engine.stages import Ask, Log, Option
from s3tui.systems.cast import altered
from s3tui.systems.steamfunk.characters import SLOTS
from s3tui.systems.steamfunk.dice import Sixes, grade
from s3tui.systems.steamfunk.events import Acted, Invoked
from s3tui.systems.steamfunk.setting import Setting
from s3tui.systems.steamfunk.state import ConflictState, Hand, Transition

INVOCATION = 2
OPENING = "Opening"


def _invocations(
    setting: Setting, state: ConflictState, hand: Hand, rival: Hand
) -> Iterator[Option]:
    """The invocations open to a hand. Once the free ones are gone, one more costs 1 Vigor."""
    who = hand.who
    if who is None:
        return
    figure = state.figures[who]
    if figure.openings:
        yield Option("opening")
    bearing = [
        *setting.advantages_on(state, "self", who),
        *setting.advantages_on(state, "zone", figure.zone),
    ]
    bearing += setting.advantages_on(state, "foe", rival.who) if rival.who is not None else ()
    free = [index for index, a in bearing if a.free and a.side == setting.sides[who]]
    if free or (figure.vigor and not hand.paid):
        for index, advantage in bearing:
            if index in free or not free:
                yield Option("invoke" if free else "pay", setting.ploy(advantage).id, count=index)


def _ask(setting: Setting, kind: str, who: int, options: list[Option]) -> Ask:
    """A decision whose default is a free invocation, if there is one."""
    # A free invocation is never worth hoarding, so the plain choice spends it.
    free = (index for index, option in enumerate(options) if option.verb in ("opening", "invoke"))
    return Ask(kind, setting.sides[who], who, tuple(options), next(free, 0))


def _invoke(
    setting: Setting, state: ConflictState, hand: Hand, option: Option, log: Log
) -> tuple[ConflictState, Hand]:
    """Spends the chosen invocation. Returns the new state, and the hand with its added dice."""
    who = state.actor if hand.who is None else hand.who
    figure, paid = state.figures[who], option.verb == "pay"
    hand = replace(hand, dice=hand.dice + INVOCATION, paid=hand.paid or paid)
    if option.verb == "opening":
        log.append(Invoked(who, OPENING, False))
        return state.with_figure(who, openings=figure.openings - 1), hand
    advantage = state.advantages[option.count]
    ploy = setting.ploy(advantage)
    log.append(Invoked(who, ploy.name, paid))
    if ploy.on == "foe":
        state = state.with_figure(advantage.on, owed=state.figures[advantage.on].owed + 1)
    if paid:
        return state.with_figure(who, vigor=figure.vigor - 1), hand
    spent = altered(state.advantages, option.count, free=advantage.free - 1)
    return replace(state, advantages=spent), hand


def offer_muster(setting: Setting, state: ConflictState) -> Ask:
    """Asks the acting side whether to roll, invoke a descriptor or call on a helper."""
    check = state.pending
    options = [Option("roll"), *_invocations(setting, state, check.own, check.other)]
    # The team forms before anything is invoked, since a better hand may take the lead.
    if check.aim != "dash" and not check.invoked:
        allies = setting.allies_beside(state, state.actor)
        options += [
            Option("assist", target=who) for who in allies if _can_help(setting, state, who)
        ]
    return _ask(setting, "muster", lead(state), options)


def lead(state: ConflictState) -> int:
    """The team member who rolls the pending check."""
    return state.pending.team[0]


def _can_help(setting: Setting, state: ConflictState, who: int) -> bool:
    """Whether a character is free, trained and equipped to assist with the pending check."""
    check, figure = state.pending, state.figures[who]
    skill = check.own.skill
    if figure.acted or not skill or setting.suffers(state, who, "blinds"):
        return False
    if check.aim == "task" and figure.harried:
        return False
    if check.aim == "attack" and check.target is not None:
        weapon = setting.weapon(state, who)
        if weapon.skill != skill or not weapon.reaches(setting.apart(state, who, check.target)):
            return False
    return setting.rank(state, who, skill) > 0


def take_muster(setting: Setting, state: ConflictState, option: Option, log: Log) -> Transition:
    """Gives `again` after a helper or an invocation is added, or `ready` to roll."""
    check = state.pending
    if option.verb == "roll":
        return "ready", state
    if option.target is None or (skill := check.own.skill) is None:
        state, own = _invoke(setting, state, check.own, option, log)
        return "again", state.with_check(own=own, invoked=True)
    log.append(Acted(option.target, "assist"))
    team = sorted((*check.team, option.target), key=lambda who: -setting.rank(state, who, skill))
    trained = sum(setting.rank(state, who, skill) > 0 for who in team[1:])
    own = Hand(team[0], setting.pool(state, team[0], skill) + trained, skill)
    return "again", state.with_figure(option.target, acted=True).with_check(
        team=tuple(team), own=own
    )


def offer_defence(setting: Setting, state: ConflictState) -> Ask:
    """Asks the defender whether to roll, invoke, let an ally interpose or concede."""
    check = state.pending
    who = check.other.who
    options = [Option("roll"), *_invocations(setting, state, check.other, check.own)]
    if who is None:
        return _ask(setting, "defence", state.actor, options)
    if who == check.target:
        if check.other == _defence(setting, state, who):
            options += [Option("interpose", target=a) for a in setting.allies_beside(state, who)]
        options.append(Option("concede"))
    return _ask(setting, "defence", who, options)


def _defence(setting: Setting, state: ConflictState, who: int) -> Hand:
    """Returns the dice with which a character would defend against the pending check."""
    return setting.defence(state, who, state.pending.own.skill == "melee")


def take_defence(setting: Setting, state: ConflictState, option: Option, log: Log) -> Transition:
    """Gives `ready` to roll, `concede`, or `again` after an invocation or an interposing."""
    check = state.pending
    if option.verb == "roll":
        return "ready", state
    if option.verb == "concede" and check.target is not None:
        return "concede", setting.take_out(state, check.target, "conceded", log)
    if option.target is not None:
        log.append(Acted(option.target, "interpose"))
        return "again", state.with_check(other=_defence(setting, state, option.target))
    state, other = _invoke(setting, state, check.other, option, log)
    return "again", state.with_check(other=other)


def _die(state: ConflictState, hand: Hand) -> Sixes:
    """The dice of a hand that do not yet show a six."""
    label = hand.skill.title() if hand.skill else "opposed by"
    who = lead(state) if hand.who is None else hand.who
    return Sixes(hand.dice - hand.sixes, label, who, hand.sixes)


def declare_roll(setting: Setting, state: ConflictState) -> tuple[tuple[Die, ...], ConflictState]:
    """Returns both sides' dice for the check, and the state with its invocation flags reset."""
    check = state.pending
    own, other = replace(check.own, paid=False), replace(check.other, paid=False)
    dice = (_die(state, own), _die(state, other))
    return dice, state.with_check(own=own, other=other, invoked=False)


def resolve_roll(
    setting: Setting, state: ConflictState, results: tuple[Result, ...], log: Log
) -> Transition:
    """Records both sides' sixes. Gives `landed`."""
    check = state.pending
    own, other = replace(check.own, sixes=results[0]), replace(check.other, sixes=results[1])
    return "landed", state.with_check(own=own, other=other)


def offer_review(setting: Setting, state: ConflictState) -> Ask:
    """Asks the acting side, and then the defender, whether to keep the roll, reroll or fold."""
    check = state.pending
    options = [Option("keep")]
    if check.own.settled:
        hand, wanting = check.other, grade(check.own.sixes, check.other.sixes) != "failure"
    else:
        hand, wanting = check.own, check.margin < (SLOTS if check.aim in ("attack", "ploy") else 1)
    who = lead(state) if hand.who is None else hand.who
    can_reroll = hand.who is not None and not hand.settled and hand.sixes < hand.dice
    if can_reroll and wanting and state.figures[who].vigor:
        options.append(Option("reroll"))
    struck = check.own.settled and check.aim == "attack" and check.margin > 0
    if struck:
        options.append(Option("fold"))
    return Ask("review", setting.sides[who], who, tuple(options))


def take_review(setting: Setting, state: ConflictState, option: Option, log: Log) -> Transition:
    """Gives `reroll`, `fold`, `again` for the defender's review, or `stand` after it."""
    check = state.pending
    hand = check.reviewed
    if option.verb == "keep" or hand.who is None:
        if check.own.settled:
            return "stand", state
        return "again", state.with_check(own=replace(hand, settled=True))
    if option.verb == "fold":
        return "fold", setting.take_out(state, hand.who, "folded", log)
    log.append(Acted(hand.who, "reroll"))
    return "reroll", state.with_figure(hand.who, vigor=state.figures[hand.who].vigor - 1)


def declare_reroll(setting: Setting, state: ConflictState) -> tuple[tuple[Die, ...], ConflictState]:
    """Returns the rerolling side's dice that show no six, and the unchanged state."""
    return (_die(state, state.pending.reviewed),), state


def resolve_reroll(
    setting: Setting, state: ConflictState, results: tuple[Result, ...], log: Log
) -> Transition:
    """Records the new sixes, and ends that side's chance to reroll. Gives `landed`."""
    check = state.pending
    if check.own.settled:
        return "landed", state.with_check(
            other=replace(check.other, sixes=results[0], settled=True)
        )
    return "landed", state.with_check(own=replace(check.own, sixes=results[0], settled=True))
