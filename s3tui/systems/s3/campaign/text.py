"""A run's questions and options in words."""

from collections.abc import Sequence

from msgspec.structs import replace

from s3tui.engine.display import Board, Panel
from s3tui.engine.stages import Ask, Option, Outcome
from s3tui.engine.text import counted, percent
from s3tui.systems.s3.campaign import lessons, rewards, wounds
from s3tui.systems.s3.campaign.dealing import prize_of
from s3tui.systems.s3.campaign.influence_text import (
    KIND_NAMES,
    describe_improvement,
    describe_piece,
)
from s3tui.systems.s3.campaign.maps import Place
from s3tui.systems.s3.campaign.omens import number
from s3tui.systems.s3.campaign.route import CampaignActivity
from s3tui.systems.s3.campaign.state import RunState
from s3tui.systems.s3.gear import Armor, Weapon
from s3tui.systems.s3.grammar import join_phrases
from s3tui.systems.s3.scenes import approaches
from s3tui.systems.s3.scenes import text as scenes
from s3tui.systems.s3.scenes.care import wound_at
from s3tui.systems.s3.scenes.script import Branch, Result
from s3tui.systems.s3.skills import skill_name

OWN = ("road", "reward", "market", "bearer", "patient", "muster", "training", "lesson")
"""The kinds of decision that no adventure has."""
RISKS = ("no risk", "low risk", "some risk", "high risk", "the run at stake")
LANES = ("high", "middle", "low")
_GAINS = {"market": "goods for sale", "recover": "healing", "join": "a recruit"}
_LESSONS = {"train": "a talent improved or swapped", "downtime": "lessons, or healing"}


def gain(route: CampaignActivity, place: Place) -> str:
    """The kind of reward that a road leads to."""
    exits, prize = route.exits[place.stop.id], route.prize_at(place)
    usual = (words for way, words in _GAINS.items() if way in exits)
    nothing = "the end" if place.stop.kind == "boss" else "the unknown"
    return next(usual, "any reward" if prize == "any" else prize or nothing)


def omen_title(route: CampaignActivity, hexagram: int) -> str:
    """Returns a hexagram's number, followed by the name that the pack gives it."""
    omens = route.scenario.omens
    assert omens is not None
    return f"{number(hexagram)}. {omens.reading(hexagram).name}"


def heading(route: CampaignActivity, state: RunState) -> str:
    """Returns the current act's number and name, with the rank and the alarm if above 0."""
    rank = route.scenario.rank
    parts = [f"Act {state.act + 1}: {route.scenario.acts[state.act].name}"]
    if rank:
        parts.append(f"rank {rank}")
    if state.alarm:
        parts.append(f"alarm {state.alarm} of {route.scenario.base.alarm}")
    return " · ".join(parts)


def prompt(route: CampaignActivity, state: RunState, ask: Ask) -> str:
    """Returns the question that the player is asked at a decision of a run."""
    match ask.kind:
        case "road":
            return "Which road?"
        case "reward":
            return "Take one"
        case "market":
            return f"You have {state.story.fortune} Fortune"
        case "bearer":
            return f"Who takes {route.rewards[state.picked].name}?"
        case "patient":
            return "Who is nursed back to health?"
        case "muster":
            return "Does anybody sit this one out?"
        case "training" if state.downtime:
            return "Downtime: each hero has a lesson, or else recovers"
        case "training":
            return "Whose talent?"
        case "lesson":
            return f"{route.cast[ask.actor][0]}'s {lessons.picked_talent(route, state).name}"
        case "care" if state.after_fight:
            return "After the fight"
    return scenes.prompt(route.company, state.story, ask)


def label(route: CampaignActivity, state: RunState, ask: Ask, option: Option) -> str:
    """Returns an option's line in the menu, with its price, risk or gain."""
    if ask.kind in ("training", "lesson"):
        return _lesson_label(route, state, option)
    if ask.kind == "muster" or option.verb == "scar":
        return _wound_label(route, state, option)
    if ask.kind == "care" and state.after_fight:
        return _first_aid_label(route, state, option)
    if ask.kind not in OWN:
        words = scenes.label(route.company, state.story, ask, option)
        gains = _gains(route, state, _branch(route, state, option)) if ask.kind == "choice" else []
        if ask.kind == "parley":
            gains = _parley_gains(route, state, option)
        return f"{words} → {', '.join(gains)}" if gains else words
    cost = f", {rewards.price(route, state, option.what)} Fortune" if ask.kind == "market" else ""
    match option.verb:
        case "travel":
            place = route.roads(state)[option.count]
            notes = (
                KIND_NAMES[place.stop.kind].lower(),
                RISKS[place.stop.danger],
                gain(route, place),
            )
            twice = sum(other.what == option.what for other in ask.options) > 1
            side = f", by the {LANES[option.count]} road" if twice else ""
            return f"{place.stop.name}{side} ({', '.join(notes)})"
        case "recast":
            return f"Cast the omen again ({route.recasts_left(state)} left in this act)"
        case "take" | "buy":
            reward = route.rewards[option.what]
            return f"{reward.name} ({prize_of(reward)}{cost})"
        case "give":
            return _bearer(route, state, option)
        case "recover":
            who = option.target or 0
            wounds = counted(len(state.story.party[who].body.wounds or ()), "wound")
            physician = "Physician for " if cost else ""
            return f"{physician}{route.cast[who][0]} (heals {wounds}{cost})"
    return f"Take {rewards.CONSOLATION} Fortune instead" if ask.kind == "reward" else "Move on"


def _lesson_label(route: CampaignActivity, state: RunState, option: Option) -> str:
    """The label of a talent to work on, of one of its lessons, or of moving on."""
    hurt = lessons.recovering(state)
    if option.target is None:
        names = join_phrases([route.cast[who][0] for who in hurt])
        return f"Move on ({names} will recover)" if hurt else "Move on"
    if option.verb == "improve":
        return f"Improve it: {route.company.improvements[option.what].name}"
    if option.verb == "swap":
        return f"Swap it for {route.rewards[option.what].name}"
    talent = lessons.talent_of(route, state, option.target, option.what)
    open_wounds = counted(len(state.story.party[option.target].body.wounds or ()), "wound")
    cost = f" (keeps {open_wounds})" if option.target in hurt else ""
    return f"{route.cast[option.target][0]}: {talent.name}{cost}"


def _first_aid_label(route: CampaignActivity, state: RunState, option: Option) -> str:
    """The label of a Medicine throw after a fight, with its best wager, or of moving on."""
    if option.target is None:
        return "Move on"
    wound = scenes.wound_label(wound_at(state.story, option.target, option.count))
    throw = wounds.first_aid(route, state.story, option)
    price = ", for Breath" if throw.unaided < throw.chance else ""
    odds = f"{percent(throw.chance)} on {counted(throw.coins, 'coin')}{price}"
    return f"Patch {route.cast[option.target][0]}'s {wound}: {odds}"


def _wound_label(route: CampaignActivity, state: RunState, option: Option) -> str:
    """The label of letting a wound scar, of sitting out a fight, or of going into it."""
    story, who = state.story, option.target
    if who is None:
        return "The rest fight" if state.benched else "Everybody fights"
    name = route.cast[who][0]
    if option.verb == "bench":
        unarmed = " (can use no weapon)" if wounds.is_unarmed(route, story, who) else ""
        return f"{name} sits out{unarmed}"
    scar = route.company.scars[option.what]
    closed = wounds.closed_by(scar, story, who)
    healed = scenes.wounds_counted(len(closed), scenes.WOUND_NAMES[closed[0].kind])
    return f"{name} takes a scar: {scar.name} (closes {healed})"


def _branch(route: CampaignActivity, state: RunState, option: Option) -> Branch:
    """The scene's choice that an option stands for."""
    return route.company.branch(replace(state.story, choice=option.count))


def _gains(route: CampaignActivity, state: RunState, choice: Branch) -> list[str]:
    """What a choice brings if all goes well. What it does to the story is left to be found out."""
    results: list[Result] = [choice]
    results += [choice.check.success] if choice.check else []
    results += [choice.parley.agreed] if choice.parley else []
    gains = [f"{result.fortune} Fortune" for result in results if result.fortune > 0]
    gains += [route.company.items[item].name for result in results for item in result.gain]
    if any(result.rest for result in results):
        gains.append("Breath")
    way, place = results[-1].to or choice.to, route.place(state)
    if not route.stop(state).is_exit(way):
        return gains
    if way == "reward":
        prize = route.stop(state).reward or (place.prize if place else "any")
        return [*gains, "any reward" if prize == "any" else prize]
    words = {**_GAINS, **_LESSONS, "fight": "a fight"}.get(way)
    return [*gains, words] if words else gains


def _parley_gains(route: CampaignActivity, state: RunState, option: Option) -> list[str]:
    """What an option of a parley brings if it works, with the relation that it is sure to make."""
    company, story = route.company, state.story
    parley = approaches.parley_of(company, story)
    if option == approaches.LEAVE:
        return ["a fight"] if parley.refused.to == "fight" else []
    prize = approaches.prize(company, story, option)
    if prize is None:
        return []
    as_choice = Branch(label="", to=company.branch(story).to, parley=replace(parley, agreed=prize))
    hostile = approaches.move_of(company, story, approaches.attempt_of(option)).plays_on == "fear"
    relation = prize.relations.get(parley.person, "enemy" if hostile else "")
    gains = _gains(route, state, as_choice)
    if not gains and parley.refused.to == "fight":
        gains = ["no fight"]
    elif not gains and prize.set:
        gains = ["a favour"]
    return [*gains, relation] if relation else gains


def _bearer(route: CampaignActivity, state: RunState, option: Option) -> str:
    """The label of a hero who could take a reward, with what they have now."""
    sheet, reward = route.company.sheet(state.story, option.target or 0), route.rewards[option.what]
    if isinstance(reward, Armor):
        worn = sheet.fighter.armor
        note = f"in place of {worn.name}, {worn.protection} Protection" if worn else "has no armor"
    elif isinstance(reward, Weapon):
        held = ", ".join(weapon.name for weapon in sheet.weapons)
        note = f"pool {sheet.pool(reward.skill)}; has {held}"
    else:
        skill, talents = sheet.best_skill, counted(len(sheet.fighter.talents), "talent")
        note = f"{skill_name(skill)} {sheet.pool(skill)}, " if skill else ""
        note += f"Fortitude {sheet.fortitude}, {sheet.breath} Breath, {talents}"
    return f"{sheet.name} ({note})"


def explain(route: CampaignActivity, state: RunState, ask: Ask, option: Option) -> str:
    """Returns a description of the reward or stop that an option leads to, or ""."""
    company, helper = route.company, route.scenario.base.helper
    match option.verb:
        case "take" | "buy" | "give" | "swap":
            return describe_piece(route.rewards[option.what])
        case "train":
            return describe_piece(lessons.talent_of(route, state, option.target or 0, option.what))
        case "improve":
            talent = lessons.picked_talent(route, state)
            return describe_improvement(company.improvements[option.what], talent)
        case "scar":
            return (
                f"For the rest of the run: {describe_piece(company.scars[option.what].as_item())}"
            )
        case "bench" if helper:
            return f"{helper.name}: {describe_piece(helper)}"
    if ask.kind == "choice":
        keys = _branch(route, state, option).gain
        given = [route.rewards.get(key) or company.items[key] for key in keys]
        rules = {one.name: describe_piece(one) for one in given}
        return " ".join(f"{name}: {rule}" for name, rule in rules.items() if rule)
    return route.stops[option.what].description if option.verb == "travel" else ""


def unavailable(route: CampaignActivity, state: RunState, ask: Ask) -> Sequence[str]:
    """Returns notes on what cannot be chosen now, such as wares that cost too much."""
    if ask.kind not in OWN:
        return scenes.unavailable(route.company, state.story, ask)
    prices = {key: rewards.price(route, state, key) for key in state.wares if ask.kind == "market"}
    dear = [route.rewards[key].name for key, cost in prices.items() if cost > state.story.fortune]
    return [f"Too dear: {', '.join(dear)}."] if dear else []


def epilogue(route: CampaignActivity, outcome: Outcome) -> str:
    """Returns a run's closing line: its ending, result, rank and number of stops."""
    campaign = route.scenario
    name = next(ending.name for ending in campaign.endings if ending.id == outcome.ending)
    how = "won" if outcome.score else "lost"
    stops = counted(outcome.rounds, "stop")
    count, rank = len(campaign.endings), campaign.rank
    return f"{name}: one of {count} endings. The run was {how} at rank {rank}, in {stops}."


def board(route: CampaignActivity, state: RunState) -> Board:
    """Returns the board of a run: the act's heading, and a card for each hero present."""
    story = state.story
    party = tuple(scenes.card(route.company, story, who) for who in story.present)
    return Board(heading(route, state), (Panel("Company", party),))
