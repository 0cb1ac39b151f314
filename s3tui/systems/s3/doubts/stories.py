"""What can never be read, chosen or left behind in an adventure, or in a campaign's scenes."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence

from s3tui.engine.doubts import KeyPath
from s3tui.engine.entries import Fault
from s3tui.systems.s3.campaign.acts import Ending
from s3tui.systems.s3.campaign.influences import Consequence
from s3tui.systems.s3.doubts.facts import StoryFacts, fact_of, impossible
from s3tui.systems.s3.doubts.options import story_rules, unusable_tricks
from s3tui.systems.s3.scenes.faults import parts, steps_from
from s3tui.systems.s3.scenes.script import (
    RELATIONS,
    Approach,
    Branch,
    Condition,
    Detour,
    Gated,
    Parley,
    Result,
    Scene,
)
from s3tui.systems.s3.scenes.spec import Adventure


def script_doubts(table: object) -> Iterator[Fault]:
    """The warnings that one table of a story gives, without looking at any other."""
    if isinstance(table, Gated | Branch | Approach | Consequence | Ending):
        yield from contradictions(table.when, table.unless)
    if isinstance(table, Result):
        for flag in sorted(set(table.set) & set(table.clear)):
            yield Fault(("clear",), f"`{flag}` is also set here, so it stays set; remove one")
    if isinstance(table, Parley):
        yield from unusable_tricks(table.tricks, "social")
    if isinstance(table, Scene):
        for index, detour in enumerate(table.detours):
            if any(covers(earlier, detour) for earlier in table.detours[:index]):
                message = "an earlier detour is always taken first; move this one up"
                yield Fault(("detours", index), message)


def contradictions(when: Sequence[Condition], unless: Sequence[Condition]) -> Iterator[Fault]:
    """Warns of `when` and `unless` conditions that cannot hold together."""
    for index, ban in enumerate(unless):
        if any(_implies(need, ban) for need in when):
            yield Fault(("unless", index), "this rules out what `when` asks for; change one")
    relations: dict[str, str] = {}
    for key, name in filter(None, map(fact_of, when)):
        if key in RELATIONS and relations.setdefault(name, key) != key:
            yield Fault(("when",), f"`{name}` has one relation at a time; keep one")


def covers(earlier: Gated | Ending, later: Gated | Ending) -> bool:
    """Whether the earlier one's conditions hold whenever the later one's do."""
    return all(any(_implies(has, need) for has in later.when) for need in earlier.when) and all(
        any(_implies(ban, barred) for barred in later.unless) for ban in earlier.unless
    )


def _implies(first: Condition, second: Condition) -> bool:
    """Whether the second condition is true whenever the first is."""
    if second.fortune or second.wounds:
        return first.fortune >= second.fortune and first.wounds >= second.wounds
    return first == second


def adventure_doubts(adventure: Adventure) -> Iterator[Fault]:
    """Yields warnings of ignored rules, impossible conditions, idle results and retries."""
    yield from story_rules(adventure.rules)
    tables = [
        found for key, scene in adventure.scenes.items() for found in parts(scene, ("scenes", key))
    ]
    facts = StoryFacts(adventure.heroes, adventure.people)
    facts.explore(adventure.scenes, adventure.start)
    yield from (impossible(path, fact) for path, fact in facts.never_true(tables))
    yield from idle_results(tables, facts)
    yield from _forced_retries(adventure, tables)


def idle_results(tables: Iterable[tuple[KeyPath, object]], facts: StoryFacts) -> Iterator[Fault]:
    """The results that clear a flag, or take an item, which the party never has."""
    for path, table in tables:
        if isinstance(table, Result):
            for key, kind in (("clear", "flag"), ("lose", "item")):
                for index, name in enumerate(getattr(table, key)):
                    if (kind, name) not in facts.known:
                        yield impossible((*path, key, index), (kind, name))


def _forced_retries(
    adventure: Adventure, tables: Sequence[tuple[KeyPath, object]]
) -> Iterator[Fault]:
    """The fights that a party which keeps losing can never get past."""
    entrances = defaultdict(set)
    for path, table in tables:
        if isinstance(table, Result | Detour) and path[-1] not in ("won", "drawn"):
            entrances[table.to].add(str(path[1]))
    can_end = steps_from(adventure.endings, entrances)
    for path, table in tables:
        if isinstance(table, Branch) and table.clash and not table.once:
            after_loss = table.clash.lost.to or table.to or str(path[1])
            if after_loss not in can_end:
                cause = "a party that keeps losing must fight until the story is called off"
                yield Fault((*path, "clash", "lost"), f"{cause}; offer a way to give up")
