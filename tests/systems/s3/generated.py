"""Hypothesis strategies for packs."""

from hypothesis import strategies as st

from s3tui.packs.reading import read_scenario
from s3tui.systems.s3.skills import WEAPON_SKILLS

SKILLS = (*WEAPON_SKILLS, "athletics", "acrobatics", "evasion", "stealth", "awareness", "piloting")
small = st.integers(0, 3)


def table(optional=None, **keys):
    def drawn(given):
        return {k: v if isinstance(v, st.SearchStrategy) else st.just(v) for k, v in given.items()}

    return st.fixed_dictionaries(drawn(keys), optional=drawn(optional or {}))


def entry(name, optional=None, **keys):
    return table(optional, id=name, name=name, **keys)


def one_of(words):
    return st.sampled_from(words.split())


def weapons(name):
    return entry(
        name,
        skill=st.sampled_from(WEAPON_SKILLS),
        range=one_of("close close medium long"),
        offense=st.integers(-1, 2),
        defense=small,
        damage=small,
        element=one_of("plain plain fire acid electric"),
        flexible=st.booleans(),
    )


def fighters(name, **keys):
    return entry(
        name,
        fortitude=st.integers(1, 9),
        breath=small,
        skills=st.fixed_dictionaries({skill: st.integers(1, 6) for skill in SKILLS}),
        weapons=st.tuples(weapons(f"{name}-a"), weapons(f"{name}-b")),
        armor=entry("coat", protection=small, wards=st.sampled_from([[], ["fire"]])),
        tricks=[{"id": "spin", "name": "Spin", "skill": "acrobatics"}],
        **keys,
    )


def zones(name, *links, **keys):
    hazard = table(name="Spikes", damage=st.integers(1, 6))
    optional = {"hazard": hazard, "edge": "the rail", "distraction": True, "water": True}
    return entry(name, optional, links=[{"to": to} for to in links], height=small, **keys)


def roles(fighter, **keys):
    return table(fighter=fighter, count=st.integers(1, 2), **keys)


def scenarios(kind, **keys):
    return entry("test", kind=kind, **keys).map(read_scenario)


def sides(**keys):
    return {side: st.tuples(roles(fighters(side), **keys)) for side in ("heroes", "foes")}


def stretches(name):
    upshots = table(steps=st.integers(-2, 2), carry=st.integers(-2, 2), hinder=small)
    upshots |= table(breath=small, damage=small)
    ways = [
        entry(
            way,
            {"bonus": st.integers(-2, 2), "swing": small, "made": upshots, "missed": upshots},
            skills=st.sampled_from([["acrobatics"], ["piloting"], ["stealth", "survival"]]),
            need=st.integers(1, 5),
            **keys,
        )
        for way, keys in {
            "cut": {},
            "own": {"open_to": one_of("quarry pursuer")},
            "fork": {"fork": True},
        }.items()
    ]
    skills = st.sampled_from([[], ["athletics"]])
    return entry(name, {"mount": CYCLE}, skills=skills, ways=st.tuples(*ways)).map(
        lambda stretch: stretch | {"skills": ["piloting"]} if "mount" in stretch else stretch
    )


RULES = table(fast=one_of("off off exchange fight"), round_limit=6)
CYCLE = {"id": "cycle", "name": "Cycle"}
PLAIN = st.one_of(
    scenarios("combat", **sides(), rules=RULES, zones=st.tuples(zones("a", "b"), zones("b"))),
    scenarios("combat", **sides(), rules=RULES),
    scenarios("mounted", **sides(mount=CYCLE), rules=RULES),
    scenarios("chase", **sides(), route=[{"id": "a", "name": "A", "skills": ["athletics"]}]),
)
STAKED_CHASES = scenarios(
    "chase",
    **sides(),
    rules={"round_limit": 6},
    quarry=one_of("heroes foes"),
    lead=st.integers(1, 2),
    gone=st.integers(3, 8),
    finish=st.none() | st.integers(1, 3),
    route=st.tuples(stretches("a"), stretches("b")),
)
