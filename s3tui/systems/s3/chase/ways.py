"""What a runner can do with a stretch: its plain skills, its mounts, and its ways with a stake."""

from collections.abc import Sequence

from msgspec.structs import replace

from s3tui.engine.stages import Log, Option
from s3tui.systems.s3.body import Body, take_damage
from s3tui.systems.s3.chase.course import ChaseCourse
from s3tui.systems.s3.chase.events import WayTried
from s3tui.systems.s3.chase.lead import upshot
from s3tui.systems.s3.chase.spec import NOTHING, RIDING_SKILLS, Way
from s3tui.systems.s3.chase.state import ChaseState
from s3tui.systems.s3.declaration import mean_roll, skill_options

Rated = list[tuple[float, Option]]
"""Options, each with its mean roll."""


def rated_options(course: ChaseCourse, state: ChaseState, who: int) -> Rated:
    """A runner's options with their mean rolls: skills and mounts, best first, then ways."""
    sheet, stretch = course.sheets[who], course.stretch(state.round)
    ways = stretch.ways_for(sheet.side == course.scenario.quarry)
    plain = _means(course, state, who, stretch.skills) if stretch.skills else []
    if (fork := course.taken(state)[0]) and fork.fork:
        plain, ways = [], [fork]
    rated, known = [], []
    for way in ways:
        mean, means = _means(course, state, who, way.skills)[0]
        rated.append((mean + way.bonus, Option("way", way.id)))
        if means.verb == "mount" or (means.what in way.skills and means.what in sheet.skills):
            known.append(rated[-1])
    return plain + known or rated


def means_of(course: ChaseCourse, state: ChaseState, who: int, way: Way) -> Option:
    """The skill or the mount with which the runner would take a way."""
    return _means(course, state, who, way.skills)[0][1]


def apply_upshot(state: ChaseState, who: int, way: Way | None, total: int, log: Log) -> Body:
    """The runner's body after the damage and lost Breath that a total brings on a way."""
    body = state.bodies[who]
    if way is None or way.made == way.missed == NOTHING:
        return body
    result = upshot(way, total)
    lost = min(body.breath, result.breath)
    body, severity = take_damage(body, min(result.damage, body.fortitude))
    wound = "" if severity == "scratch" else severity
    log.append(WayTried(who, state.round, way.id, total, total >= way.need, lost, wound))
    return replace(body, breath=body.breath - lost)


def _means(course: ChaseCourse, state: ChaseState, who: int, skills: Sequence[str]) -> Rated:
    """The mounts and skills with which a runner can throw one of `skills`, the best first."""
    sheet, stretch = course.sheets[who], course.stretch(state.round)
    waiting = stretch.mount if stretch.mount_for in ("both", sheet.side) else None
    mounts = {mount.id: mount for mount in (course.mount(state, who), waiting) if mount}
    means = [
        (2 * (mean_roll(sheet, mount.skill) + mount.speed), Option("mount", mount.id))
        for mount in mounts.values()
        if mount.skill in skills and mount.skill in sheet.skills
    ]
    afoot = [skill for skill in skills if skill not in RIDING_SKILLS]
    if not means or any(skill in sheet.skills for skill in afoot):
        options = skill_options(sheet, afoot or ["athletics"])
        means += [(mean_roll(sheet, option.what), option) for option in options]
    return sorted(means, key=lambda rated: -rated[0])
