"""A conflict in words: its questions, its board, its story and its stakes."""

from collections.abc import Iterator, Sequence

from s3tui.engine.display import Beat, Board, Card, Panel, Stake, Track
from s3tui.engine.entries import Side
from s3tui.engine.events import Event, Round
from s3tui.engine.stages import Ask, Option
from s3tui.engine.text import counted
from s3tui.systems.cast import favouring, foes_to_beat, listed, round_headline
from s3tui.systems.steamfunk import events as ev
from s3tui.systems.steamfunk.characters import free_slot
from s3tui.systems.steamfunk.checks import INVOCATION, OPENING, lead
from s3tui.systems.steamfunk.dice import GRADES, grade
from s3tui.systems.steamfunk.exchanges import turn_order, worth_learning
from s3tui.systems.steamfunk.results import subject
from s3tui.systems.steamfunk.setting import FULL_DEFENSE, Setting
from s3tui.systems.steamfunk.state import ConflictState

SEVERITIES = ("mild", "serious", "grave")
_SCALE = ("Succeeds", "Tie", "Fails")
_ATTACK_SCALE = ("Hits", "Tie", "Misses")
_DEFENCE_SCALE = ("Holds", "Tie", "Beaten")
_ACTS = {
    "guard": "takes Full Defense",
    "wait": "holds back",
    "assist": "gives up a turn to help",
    "interpose": "steps into the way",
    "reroll": "spends 1 Vigor on a reroll",
    "opening": "sees an Opening",
    "spoiled": "loses this exchange's work",
    "return": "is back on their feet",
}
_EXITS = {"conceded": "concedes", "folded": "folds", "incapacitated": "is incapacitated"}
_CHECKS = {
    "attack": ("{actor} hits {target} ({subject}).", "{target} holds off {actor} ({subject})."),
    "ploy": ("{actor} gets the upper hand: {subject}.", "{actor} tries for {subject}, in vain."),
    "task": ("{subject}: {actor} makes headway.", "{subject}: {actor} gets nowhere."),
    "dash": ("{actor} wins through to {subject}.", "{actor} cannot get to {subject}."),
    "surmount": ("{actor} puts an end to {subject}.", "{actor} cannot undo {subject}."),
}
NARRATION = {
    f"steamfunk_{aim}_{result}": ("actor", "subject", "target")
    for aim in _CHECKS
    for result in ("done", "foiled")
}


def prompt(setting: Setting, state: ConflictState, ask: Ask) -> str:
    """Returns the heading for a decision, such as a stance, an action or a reroll."""
    name, vigor = setting.names[ask.actor], state.figures[ask.actor].vigor
    match ask.kind:
        case "stance":
            return "Does anyone give up their turn for Full Defense?"
        case "training":
            return f"{name} has {vigor} Vigor"
        case "action":
            return f"What does {name} do?"
        case "move":
            return f"Does {name} step away?"
    check = state.pending
    if ask.kind == "review":
        own, other = (check.other, check.own) if check.own.settled else (check.own, check.other)
        return f"{name} has {counted(own.sixes, 'six', 'sixes')} against {other.sixes}"
    if ask.kind == "defence":
        return f"{name} against {setting.names[lead(state)]}: {subject(setting, state)}"
    return f"{name}: {subject(setting, state)}"


def label(setting: Setting, state: ConflictState, ask: Ask, option: Option) -> str:
    """Returns the menu text for an option at any decision of a conflict."""
    if ask.kind in ("muster", "defence", "review") and option.verb != "concede":
        return _check_label(setting, state, ask, option)
    scene, index = setting.scenario, option.count
    target = "" if option.target is None else setting.names[option.target]
    match option.verb:
        case "ready" if ask.kind == "training":
            vigor = state.figures[ask.actor].vigor
            return f"Keep {vigor} Vigor for rerolls" if vigor else "Go on"
        case "ready":
            return "Begin the exchange"
        case "guard":
            return f"{target}: no action, {FULL_DEFENSE} more dice to defend"
        case "train":
            gain = f": {_sooner(setting, state, ask.actor)}" if option.what == "empathy" else ""
            return f"{option.what.title()} {index} for {index} Vigor{gain}"
        case "attack":
            return f"Attack {target} ({setting.weapon(state, ask.actor).name})"
        case "ploy":
            ploy = scene.ploys[index]
            return f"{ploy.deed}: {target} {ploy.name}" if target else f"{ploy.deed}: {ploy.name}"
        case "task":
            return scene.tasks[index].name
        case "surmount":
            whose = f"{target}'s " if target else ""
            return f"Undo {whose}{setting.ploy(state.advantages[index]).name}"
        case "step":
            then = ", then act" if ask.kind == "action" else ""
            return f"Step to {scene.zones[index].name}{then}"
        case "stay":
            return "Stay"
        case "dash":
            return f"Dash to {scene.zones[index].name}"
    return "Hold back" if option.verb == "wait" else "Concede, for 1 Vigor later"


def _sooner(setting: Setting, state: ConflictState, who: int) -> str:
    """Returns what one more rank of Empathy would do for a hero's place in the order of turns."""
    trained = state.with_figure(who, learned=(*state.figures[who].learned, "empathy"))
    before, after = turn_order(setting, state), turn_order(setting, trained)
    passed = [setting.names[one] for one in before[after.index(who) : before.index(who)]]
    return f"act before {listed(passed)}" if passed else "act no sooner"


def _check_label(setting: Setting, state: ConflictState, ask: Ask, option: Option) -> str:
    """Returns the menu text for an option within a check, such as to roll, invoke or reroll."""
    check = state.pending
    if option.target is not None:
        name = setting.names[option.target]
        if option.verb == "assist":
            return f"{name} helps, in place of a turn"
        return f"{name} steps into the way"
    match option.verb:
        case "roll" if ask.kind == "muster":
            return f"Roll {check.own.dice}d against {check.other.dice}d"
        case "roll":
            return f"Defend with {check.other.dice}d against {check.own.dice}d"
        case "opening":
            return f"Invoke the {OPENING}: +{INVOCATION}d, free"
        case "invoke" | "pay":
            name = setting.ploy(state.advantages[option.count]).name
            return f"Invoke {name}: +{INVOCATION}d, {'1 Vigor' if option.verb == 'pay' else 'free'}"
        case "reroll":
            hand = check.reviewed
            return f"Reroll {hand.dice - hand.sixes}d for 1 Vigor"
        case "fold":
            return "Fold: leave before it lands, no Vigor"
    result = grade(check.own.sixes, check.other.sixes)
    if check.own.settled and result == "win":
        return f"Let it stand: beaten by {check.margin}"
    margin = f" by {check.margin}" if result == "win" else ""
    return f"Let it stand: a {result}{margin}"


def unavailable(setting: Setting, state: ConflictState, ask: Ask) -> list[str]:
    """Returns the reasons that the actor cannot attack, work on a task, or buy a rank."""
    who, verbs = ask.actor, {option.verb for option in ask.options}
    if ask.kind == "training":
        return _too_dear(setting, state, who)
    if ask.kind != "action":
        return []
    if setting.suffers(state, who, "blinds"):
        return ["Blinded: only move, or clear the eyes."]
    too_far = "No enemy is in range." if state.stepped else "No enemy is in range without moving."
    reasons = [] if "attack" in verbs else [too_far]
    if state.figures[who].harried and setting.scenario.tasks and who in setting.heroes:
        reasons.append("A failed defence bars tasks for now.")
    return reasons


def _too_dear(setting: Setting, state: ConflictState, who: int) -> list[str]:
    """Returns a line on the ranks that the hero has too little Vigor for, if there are any."""
    ranks = {skill: setting.rank(state, who, skill) + 1 for skill in worth_learning(setting, who)}
    dear = [f"{skill.title()} {n}" for skill, n in ranks.items() if n > state.figures[who].vigor]
    return [f"Too little Vigor: {listed(dear)}."] if dear else []


def board(setting: Setting, state: ConflictState) -> Board:
    """Returns the conflict's board: a panel for each zone, and the obstacles between them."""
    scene = setting.scenario
    headline = round_headline("Exchange", state.round, scene.rounds)
    if scene.tasks:
        headline = f"Exchange {state.round} of {scene.rounds}"
    panels = tuple(_panel(setting, state, zone) for zone in range(len(scene.zones)))
    ways = [
        f"{zone.obstacle} lies between {before.name} and {zone.name}."
        for before, zone in zip(scene.zones, scene.zones[1:], strict=False)
        if zone.obstacle
    ]
    return Board(headline, panels, " ".join(ways), _goal(setting, state))


def _goal(setting: Setting, state: ConflictState) -> str:
    """Returns what the heroes have yet to do: the foes to beat, or else the steps of work."""
    scene = setting.scenario
    later = 0 if state.second else len(scene.later)
    foes = foes_to_beat(len(setting.standing(state, "foes")), later)
    if not scene.tasks:
        return f"Put out {foes}. Keep at least one hero standing."
    steps = sum(task.steps for task in scene.tasks) - sum(state.progress)
    return (
        f"By exchange {scene.rounds}, do {counted(steps, 'more step')} of work, or put out {foes}."
    )


def _panel(setting: Setting, state: ConflictState, zone: int) -> Panel:
    """Returns a zone's panel, with cards for the characters, tasks and advantages in it."""
    present = (*setting.heroes, *setting.waves[state.second])
    cards = [_card(setting, state, who) for who in present if state.figures[who].zone == zone]
    cards += [
        Card(task.name, (Track("Work", done, task.steps),), sheet=(task.skill.title(),))
        for task, done in zip(setting.scenario.tasks, state.progress, strict=True)
        if setting.zone_index[task.zone] == zone
    ]
    cards += [Card(descriptor) for descriptor in _descriptors(setting, state, "zone", zone)]
    return Panel(setting.scenario.zones[zone].name, tuple(cards))


def _descriptors(setting: Setting, state: ConflictState, kind: str, on: int) -> list[str]:
    """Names the advantages of a kind on a character or zone, with their free invocations."""
    names = []
    for _, advantage in setting.advantages_on(state, kind, on):
        name = setting.ploy(advantage).name
        names.append(f"{name} ({advantage.free} free)" if advantage.free else name)
    return names


def _card(setting: Setting, state: ConflictState, who: int) -> Card:
    """Returns a character's card, with Vigor, conditions and advantages, or marked as out."""
    figure, slots = state.figures[who], setting.sheets[who].slots
    name, side = setting.cast[who]
    if figure.out:
        return Card(name, side=side, actor=who, out=True, sheet=(figure.out,))
    tracks = [Track("Vigor", figure.vigor)] if setting.sheets[who].vigor or figure.vigor else []
    if slots:
        tracks.append(Track("Conditions", len(figure.conditions), slots))
    notes = [SEVERITIES[slot - 1] for slot in figure.conditions]
    if free_slot(figure.conditions, slots, 1) is None:
        notes.append("out if hit")
    notes += _descriptors(setting, state, "self", who) + _descriptors(setting, state, "foe", who)
    if figure.guarding:
        notes.append("Full Defense")
    if figure.work is not None:
        notes.append("at work")
    if figure.openings:
        notes.append(counted(figure.openings, OPENING))
    weapon = setting.weapon(state, who)
    sheet = (
        f"{weapon.name} {setting.pool(state, who, weapon.skill)}d",
        f"Athletics {setting.pool(state, who, 'athletics')}d",
    )
    return Card(name, tuple(tracks), tuple(notes), side, who, sheet=sheet)


def beats(setting: Setting, event: Event) -> Iterator[Beat]:
    """Yields the lines of narration for one event of a conflict."""
    names, scene = setting.names, setting.scenario
    match event:
        case Round(number):
            yield Beat(f"Exchange {number}", "heading")
        case ev.Acted(who, verb):
            yield Beat(f"{names[who]} {_ACTS[verb]}.")
        case ev.Stepped(who, zone):
            yield Beat(f"{names[who]} moves to {scene.zones[zone].name}.")
        case ev.Invoked(who, descriptor, paid):
            price = " for 1 Vigor" if paid else ""
            yield Beat(f"{names[who]} invokes {descriptor}{price}: +{INVOCATION}d.")
        case ev.Checked():
            yield _check_beat(setting, event)
        case ev.Marked(who, slot):
            text = f"{names[who]} takes a {SEVERITIES[slot - 1]} condition: −1d."
            yield Beat(text, favouring(setting.sides[who], False))
        case ev.Left(who, how):
            yield Beat(f"{names[who]} {_EXITS[how]}.", favouring(setting.sides[who], False))
        case ev.Advanced(_, task, steps):
            yield Beat(f"{scene.tasks[task].name}: {steps} of {scene.tasks[task].steps}.", "good")
        case ev.Paid(who, vigor):
            yield Beat(f"{names[who]} collects {vigor} Vigor.")
        case ev.Trained(who, skill, rank):
            yield Beat(f"{names[who]} spends {rank} Vigor on {skill.title()} {rank}.")
        case ev.Interlude():
            yield Beat(scene.interlude or "There is a lull before the next conflict.", "prose")


def _check_beat(setting: Setting, event: ev.Checked) -> Beat:
    """Returns the line that narrates a check's success or failure, with both sides' sixes."""
    done = event.grade == "win" or (event.grade == "tie" and event.aim not in ("attack", "ploy"))
    success, failure = _CHECKS[event.aim]
    words = {"actor": setting.names[event.actor], "subject": event.subject}
    sixes = counted(event.sixes, "six", "sixes")
    score = f"{sixes} against {event.against}"
    if event.opponent is not None:
        words["target"] = setting.names[event.opponent]
        # The sentence may be about either of them.
        score = f"{words['actor']}: {sixes}, {words['target']}: {event.against}"
    return Beat(
        (success if done else failure).format_map(words),
        favouring(setting.sides[event.actor]) if done else "plain",
        keys=(f"steamfunk_{event.aim}_{'done' if done else 'foiled'}",),
        words=words,
        tail=f"({score})",
    )


def stakes(setting: Setting, events: Sequence[Event], side: Side) -> Iterator[Stake]:
    """Yields the labels under which a check's events count in a side's preview of the odds."""
    for event in events:
        match event:
            case ev.Checked(who, aim, grade=grade) if setting.sides[who] == side:
                scale = _ATTACK_SCALE if aim == "attack" else _SCALE
                yield Stake(scale[GRADES.index(grade)], scale)
            case ev.Checked(grade=grade):
                yield Stake(_DEFENCE_SCALE[::-1][GRADES.index(grade)], _DEFENCE_SCALE)
            case ev.Marked(who):
                yield Stake(f"{setting.names[who]} is hurt")
            case ev.Left(who, "incapacitated"):
                yield Stake(f"{setting.names[who]} is out")
            case ev.Acted(verb="spoiled"):
                yield Stake("the work is lost")


EPILOGUES = {
    "accomplished": "The work is done, whatever was thrown at those who did it.",
    "prevailed": "The last of the opposition is out of the conflict.",
    "overcome": "The last of the heroes is out of the conflict.",
    "too_late": "Time runs out with the work unfinished.",
    "round_limit": "Both sides draw off, with nothing settled.",
}
