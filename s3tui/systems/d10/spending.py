"""Between acts: each hero in turn spends XP."""

from msgspec.structs import replace

from s3tui.engine.events import Turn
from s3tui.engine.stages import Ask, Log, Option
from s3tui.systems.d10.characters import titled
from s3tui.systems.d10.events import Bought, Refunded, Rewarded
from s3tui.systems.d10.setting import Setting
from s3tui.systems.d10.state import State, Transition
from s3tui.systems.d10.training import Training

KEEP = Option("keep")


def reward(scene: Setting, state: State, log: Log) -> Transition:
    """Awards each hero the XP for the act and its finished tasks. Gives `spend`."""
    tasks = scene.tasks(state).values()
    xp = scene.scenario.acts[state.act].xp
    xp += sum(task.xp for task, progress in tasks if progress.status == "done")
    log += [Rewarded(xp), Turn(0)]
    trainings = tuple(
        replace(training, xp=training.xp + xp) if index in scene.teams["heroes"] else training
        for index, training in enumerate(state.trainings)
    )
    return "spend", State(trainings, state.act, rounds=state.rounds)


def offer_purchases(scene: Setting, state: State) -> Ask:
    """Asks what the hero buys, from what the coming acts can use."""
    training = state.trainings[state.actor]
    checks = [
        check
        for act in scene.scenario.acts[state.act + 1 :]
        for task in act.tasks.values()
        for way in task.approaches
        if (check := way if task.side == "heroes" else way.against)
    ]
    ranks = [training.rank(skill) for skill in dict.fromkeys(s for c in checks for s in c.skills)]
    ranks.sort(key=lambda rank: -rank.level)
    options = [
        Option("specialty", f"{rank.skill}:{name}")
        for rank in ranks
        if rank.specialty_price is not None and rank.specialty_price <= training.xp
        for check in checks
        if check.skill == rank.skill and set(check.specialties).isdisjoint(rank.specialties)
        for name in check.specialties[:1]
    ]
    options += [
        Option("feat", feat.id, count=discount)
        for feat in scene.scenario.feats
        for discount in training.offers(feat)
    ]
    options += [Option("raise", r.skill) for r in ranks if r.price and r.price <= training.xp]
    options = [*dict.fromkeys(options), KEEP]
    # The plain choice builds on what the hero can already do.
    plain = next(
        index
        for index, option in enumerate(options)
        if option.verb != "raise" or training.rank(option.what).level
    )
    return Ask("spend", "heroes", state.actor, tuple(options), plain)


def purchase(scene: Setting, training: Training, option: Option) -> tuple[str, Training]:
    """What an option buys, in words, and the training that results."""
    if option.verb == "raise":
        level = training.rank(option.what).level + 1
        return f"{titled(option.what)} {level}", training.with_next_level(option.what)
    if option.verb == "specialty":
        skill, _, name = option.what.partition(":")
        return f"{titled(skill)} ({titled(name)})", training.with_specialty(skill, name)
    feat = next(feat for feat in scene.scenario.feats if feat.id == option.what)
    return feat.name, training.with_feat(feat, option.count)


def take_purchase(scene: Setting, state: State, option: Option, log: Log) -> Transition:
    """Buys the option or moves to the next hero (`spend`). After the last hero, gives `ready`."""
    trainings, actor = list(state.trainings), state.actor
    if option != KEEP:
        what, trainings[actor] = purchase(scene, trainings[actor], option)
        log += [Bought(actor, what, state.trainings[actor].xp - trainings[actor].xp), Turn(actor)]
        return "spend", replace(state, trainings=tuple(trainings))
    if actor + 1 in scene.teams["heroes"]:
        log.append(Turn(actor + 1))
        return "spend", replace(state, actor=actor + 1)
    if scene.scenario.acts[state.act].ends_grants:
        for index, before in enumerate(state.trainings):
            trainings[index] = before.without_grants()
            lost = [trainings[index].rank(rank.skill) for rank in before.ranks if rank.granted]
            log += [Refunded(index, rank.skill, rank.level, rank.banked) for rank in lost]
    return "ready", replace(state, trainings=tuple(trainings), act=state.act + 1, actor=0)
