"""Warnings about the parts of a campaign that are ignored or can never be reached."""

from collections import Counter
from collections.abc import Iterator

from s3tui.engine.doubts import KeyPath, ignored, under
from s3tui.engine.entries import Fault
from s3tui.engine.text import counted
from s3tui.systems.s3.campaign.growth import IMPROVEMENTS_OFFERED
from s3tui.systems.s3.campaign.influences import Influence, Keepsake
from s3tui.systems.s3.campaign.rivals import Rival
from s3tui.systems.s3.campaign.spec import Campaign
from s3tui.systems.s3.campaign.stops import MOST_RETRIES, START, Stop, relocate_fault
from s3tui.systems.s3.doubts.effects import endless_traits
from s3tui.systems.s3.doubts.facts import StoryFacts, impossible
from s3tui.systems.s3.doubts.options import story_rules
from s3tui.systems.s3.doubts.stories import contradictions, covers, idle_results
from s3tui.systems.s3.effects import Effects, walk_parts
from s3tui.systems.s3.scenes.faults import parts


def influence_doubts(influence: Influence) -> Iterator[Fault]:
    """Warns of an influence's effects that can never act."""
    yield from _endless_traits(influence)
    yield from _idle_in_parleys(influence)


def _idle_in_parleys(influence: Influence) -> Iterator[Fault]:
    """Warns of `parley` effects, unless they are a keepsake's own and it holds everywhere."""
    held: list[tuple[KeyPath, Effects]] = [(("ground",), influence.ground)]
    if influence.only or not isinstance(influence, Keepsake):
        held.append((("effects",), influence.effects))
    for key, traits in (("foes", influence.foes), ("leader", influence.leader)):
        held += [((key, index, "effects"), trait.effects) for index, trait in enumerate(traits)]
    cause = "only the `effects` of a keepsake without `only` act in a parley"
    for path, effects in held:
        for index, effect in enumerate(effects):
            if effect.when == "parley":
                yield Fault((*path, index, "when"), f"{cause}; use the key `parley` instead")


def _endless_traits(influence: Influence) -> Iterator[Fault]:
    """Warns of an influence's traits whose `ends` effect never comes."""
    words = [word for event in influence.events for word in event.do]
    words += [word for effect in influence.ground for word in (*effect.do, *effect.then)]
    found = walk_parts([influence, *influence.foes, *influence.leader, *words])
    return endless_traits([((), part) for part in found])


def stop_doubts(stop: Stop) -> Iterator[Fault]:
    """Yields warnings about a stop's contradictions, ignored keys and forced retries."""
    yield from contradictions(stop.when, stop.unless)
    if not stop.scenario:
        yield from ignored(stop, ["won", "lost"], "at a stop with no `scenario`")
    elif stop.kind == "boss":
        yield from under(
            ("lost",), ignored(stop.lost, ["to"], "at a boss, where a loss ends the run")
        )
    elif set(filter(stop.is_exit, stop.scenes_after(won=False))) == {"fight"}:
        cause = f"a company that keeps losing must fight again, up to {MOST_RETRIES} times"
        yield Fault(("lost",), f"{cause}; lead to a scene that also offers the `road`")
    if not {"reward", "join"}.intersection(stop.outline().endings):
        yield from ignored(stop, ["reward"], "at a stop that never leads to the `reward`")
    for index, influence in enumerate(stop.influences):
        path = ("influences", index)
        yield from under(path, ignored(influence, ["recasts"], "in an influence of one stop"))
        yield from under(path, _never_holds(influence, {stop.kind}))


def rival_doubts(rival: Rival) -> Iterator[Fault]:
    """Yields warnings about a rival's returns that never apply or have ignored keys."""
    covered: set[str] = set()
    for index, back in enumerate(rival.returns):
        path = ("returns", index)
        if covered.issuperset(back.after):
            yield Fault(path, "an earlier return always fits first; change its `after`")
        covered.update(back.after)
        if not back.side:
            yield from under(path, ignored(back, ["fighter", "traits"], "without a `side`"))
        yield from under(path, _never_holds(back, {"boss"}))


def campaign_doubts(campaign: Campaign) -> Iterator[Fault]:
    """Yields warnings about a campaign's rules, endings, influences and stops."""
    yield from story_rules(campaign.rules)
    yield from _ending_doubts(campaign)
    yield from _influence_doubts(campaign)
    yield from _never_reached(campaign)
    yield from _unused_growth(campaign)
    by_id = campaign.all_stops()
    for path, stop in _stops(campaign):
        if stop != by_id[stop.id]:
            yield Fault(path, f"a later stop with the ID `{stop.id}` replaces this one; rename one")
        if stop.gated and "stops" not in path:
            cause = f"the conditions of `{stop.id}` are ignored, since this stop is always played"
            yield Fault(path, f"{cause}; remove its `when` and `unless`")


def _unused_growth(campaign: Campaign) -> Iterator[Fault]:
    """Warns of improvements that are never offered, and of what needs an alarm that is not set."""
    exits = {way for _, stop in _stops(campaign) for way in stop.outline().endings}
    if campaign.improvements and exits.isdisjoint(("train", "downtime")):
        fix = 'give a choice `to = "train"` or `to = "downtime"`'
        yield Fault(("improvements",), f"no stop offers a lesson; {fix}")
    offered: Counter[str] = Counter()
    for index, improvement in enumerate(campaign.improvements):
        for talent in improvement.of:
            offered[talent.id] += 1
            if offered[talent.id] > IMPROVEMENTS_OFFERED:
                cause = f"`{talent.id}` has two improvements already"
                yield Fault(("improvements", index), f"{cause}; remove it from this one's `of`")
    if not campaign.base.alarm:
        for index, ending in enumerate(campaign.endings):
            yield from under(("endings", index), ignored(ending, ["caught"], "without an alarm"))
        for index, influence in enumerate(campaign.influences):
            if influence.alarm:
                yield Fault(("influences", index, "alarm"), "this never holds; set `base.alarm`")


def _stops(campaign: Campaign) -> Iterator[tuple[KeyPath, Stop]]:
    """Every stop of the campaign, with its path in the pack."""
    for number, act in enumerate(campaign.acts):
        if act.opening:
            yield ("acts", number, "opening"), act.opening
        for index, stop in enumerate(act.other_openings):
            yield ("acts", number, "other_openings", index), stop
        yield from ((("acts", number, "stops", i), stop) for i, stop in enumerate(act.stops))
    if campaign.finale:
        yield ("finale",), campaign.finale


def _ending_doubts(campaign: Campaign) -> Iterator[Fault]:
    """Warns of endings that are never told."""
    last = len(campaign.acts)
    for index, ending in enumerate(campaign.endings):
        if ending.act > last or (ending.won and ending.act not in (0, last)):
            cause = f"no run ends that way in act {ending.act} of {last}"
            yield Fault(("endings", index, "act"), f"{cause}; change `act`, or remove it")
        for earlier in campaign.endings[:index]:
            if (
                earlier.won == ending.won
                and earlier.act in (0, ending.act)
                and ending.caught >= earlier.caught
                and covers(earlier, ending)
            ):
                cause = f"`{ending.id}` is never told, since `{earlier.id}` always fits first"
                yield Fault(("endings", index), f"{cause}; move this one up")
                break


def _influence_doubts(campaign: Campaign) -> Iterator[Fault]:
    """Yields warnings about influences that never hold, or recast without omens."""
    kinds = {stop.kind for _, stop in _stops(campaign)}
    lists: list[tuple[KeyPath, tuple[Influence, ...]]] = [
        (("influences",), campaign.influences),
        (("ranks",), campaign.ranks),
        (("keepsakes",), campaign.keepsakes),
    ]
    lists += [(("acts", n, "influences"), act.influences) for n, act in enumerate(campaign.acts)]
    for path, influences in lists:
        for index, influence in enumerate(influences):
            yield from under((*path, index), _never_holds(influence, {*kinds}))
            if not campaign.omens:
                yield from under((*path, index), ignored(influence, ["recasts"], "without `omens`"))


def _never_holds(influence: Influence, kinds: set[str]) -> Iterator[Fault]:
    """Warns if an influence's `only` lists none of these kinds of stop."""
    if influence.only and kinds.isdisjoint(influence.only):
        fix = f"list `{'` or `'.join(sorted(kinds))}`, or remove `only`"
        yield Fault(("only",), f"`{influence.id}` never meets a stop of these kinds; {fix}")


def _facts(campaign: Campaign) -> StoryFacts:
    """All that can become true in some run, in whatever order the stops come."""
    stops = list(_stops(campaign))
    recruits = [stop.recruit for _, stop in stops if stop.recruit]
    facts = StoryFacts([*campaign.heroes, *recruits], campaign.people())
    facts.known |= {("item", keepsake.id) for keepsake in campaign.keepsakes if keepsake.price}
    for rival in campaign.rivals:
        facts.known.add(("enemy", rival.id))  # by getting away from a fight
        for back in rival.returns:
            if back.side == "foes":
                facts.beat(back.fighter or rival.fighter, mercy=True)
    size = -1
    while size < len(facts.known):
        size = len(facts.known)
        for path, stop in stops:
            played = "stops" not in path or facts.allows(stop)
            if played and "fight" in facts.explore(stop.outline().scenes, START):
                facts.fight(stop.scenario)
    return facts


def _never_reached(campaign: Campaign) -> Iterator[Fault]:
    """Warns of conditions, keepsakes and rivals' returns that no run can bring about."""
    facts = _facts(campaign)
    for path, stop in _stops(campaign):
        tables: list[tuple[KeyPath, object]] = [((), stop)]
        tables += [(("influences", i), one) for i, one in enumerate(stop.influences)]
        for key, scene in stop.outline().scenes.items():
            tables += parts(scene, ("scenes", key))
        found = [impossible(where, fact) for where, fact in facts.never_true(tables)]
        for where, message in map(relocate_fault, (*found, *idle_results(tables, facts))):
            yield Fault((*path, *where), f"in the stop `{stop.id}`, {message}")
    tables = [(("influences", i), one) for i, one in enumerate(campaign.influences)]
    for number, act in enumerate(campaign.acts):
        tables += [(("acts", number, "influences", i), one) for i, one in enumerate(act.influences)]
    for number, ending in enumerate(campaign.endings):
        tables.append((("endings", number), ending))
        tables += [(("endings", number, "asides", i), one) for i, one in enumerate(ending.asides)]
    yield from (impossible(path, fact) for path, fact in facts.never_true(tables))
    for path, table in tables:
        for relation, least in getattr(table, "ties", {}).items():
            if (most := sum(key == relation for key, _ in facts.known)) < least:
                cause = f"only {counted(most, 'person', 'people')} can ever be `{relation}`"
                yield Fault((*path, "ties"), f"{cause}; lower the number")
    for index, keepsake in enumerate(campaign.keepsakes):
        if ("item", keepsake.id) not in facts.known:
            fix = "give it a `price`, or `gain` it in a scene"
            yield Fault(("keepsakes", index), f"`{keepsake.id}` can never be found; {fix}")
    for index, rival in enumerate(campaign.rivals):
        yield from under(("rivals", index), _missed_returns(rival, facts, len(campaign.acts)))


def _missed_returns(rival: Rival, facts: StoryFacts, acts: int) -> Iterator[Fault]:
    """Warns of a rival's returns that need an act or a relation that never comes."""
    for index, back in enumerate(rival.returns):
        if back.act > acts:
            cause = f"`{rival.id}` waits for act {back.act}, and the last is {acts}"
            yield Fault(("returns", index, "act"), f"{cause}; lower `act`")
        if not any((relation, rival.id) in facts.known for relation in back.after):
            yield impossible(("returns", index, "after"), (back.after[0], rival.id))
