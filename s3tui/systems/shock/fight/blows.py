"""The rules of a fight: turns, the two rolls of an attack, and how it ends."""

from msgspec.structs import replace

from s3tui.engine.dice import Die, Result
from s3tui.engine.events import Round, Turn
from s3tui.engine.stages import Ask, Log, Option, Outcome
from s3tui.systems.cast import altered
from s3tui.systems.shock.body import FATAL_WOUNDS, KNOCKOUT_RATING, MISHAP_SHOCK, SPELL_SHOCK
from s3tui.systems.shock.characters import Weapon
from s3tui.systems.shock.dice import FAILURE, Challenge
from s3tui.systems.shock.events import Acted, Cause
from s3tui.systems.shock.fight.events import Blow, Crawled, Swing
from s3tui.systems.shock.fight.spec import Brawl
from s3tui.systems.shock.fight.state import Fighter, FightState, Transition
from s3tui.systems.shock.setting import Setting, log_strain, note_worsening

BARE_HANDS = 3


class Blows(Setting[Brawl, FightState]):
    def start(self, carried: object = None) -> FightState:
        """Returns the fight's opening state, with everyone unharmed."""
        return FightState(tuple(Fighter(sheet.body()) for sheet in self.sheets))

    def timeless(self, state: FightState) -> FightState:
        """Returns the state with its round reset to 1, so that like positions compare equal."""
        return replace(state, round=1)

    def current_foes(self, state: FightState) -> range:
        """The foes of the fight in hand."""
        return range(self.foes.stop, len(self.sheets)) if state.second else self.foes

    def threatens(self, state: FightState, who: int) -> bool:
        """Whether they can still fight, or crawl to the alarm."""
        body = state.body(who)
        return body.able or (not body.senseless and bool(self.scenario.alarm) and self._is_foe(who))

    def _is_foe(self, who: int) -> bool:
        return who not in self.heroes

    def is_surprised(self, state: FightState, who: int) -> bool:
        """Whether surprise still holds, and the character is on the surprised side."""
        return state.surprise and self.sides[who] == self.scenario.surprised

    def ending(self, state: FightState) -> str:
        """The name of the ending that the fight has reached, or "" while it goes on."""
        foes, alarm = self.current_foes(state), self.scenario.alarm
        if self.scenario.alive and any(state.body(who).dead for who in foes):
            return "killed"
        if alarm and any(state.fighters[who].crawled >= alarm for who in foes):
            return "alarm"
        standing = any(state.body(who).able for who in self.heroes)
        if any(self.threatens(state, who) for who in foes):
            return "" if standing else "overcome"
        return "prevailed" if standing else "all_down"

    def next_turn(self, state: FightState, log: Log) -> Transition:
        """Starts the next turn. Gives `act`, `pass` if there is no choice to make, `close` after
        the round's last turn, or `end`.
        """
        ending = self.ending(state)
        if ending == "prevailed" and self.scenario.later and not state.second:
            return "pass", self._start_second_fight(state, log)
        if ending:
            return "end", state
        if not state.waiting:
            return "close", state
        who = state.waiting[0]
        state = FightState(
            state.fighters, state.round, state.waiting[1:], state.surprise, state.second
        )
        if self.is_surprised(state, who) or not self.threatens(state, who):
            return "pass", state
        log.append(Turn(who))
        if state.body(who).able:
            return "act", replace(state, actor=who)
        crawled = state.fighters[who].crawled + state.body(who).pace(self.sheets[who].speed)
        log.append(Crawled(who, max(0, (self.scenario.alarm or 0) - crawled)))
        return "pass", replace(state, fighters=altered(state.fighters, who, crawled=crawled))

    def _start_second_fight(self, state: FightState, log: Log) -> FightState:
        """Rests the heroes, and brings on the second fight's foes."""
        for who in self.heroes:
            if not (body := state.body(who)).dying and not body.dead:
                state = state.with_body(who, body.after_rest())
                log.append(Acted(who, "rest"))
        return FightState(state.fighters, state.round, second=True)

    def next_round(self, state: FightState, log: Log) -> Transition:
        """Applies Dying and bleeding, and starts a round. Gives `open`, or `end` if the fight is
        over.
        """
        order = self.alternating(self.current_foes(state))
        for who in order:
            body = state.body(who)
            if body.bleeding or body.dying:
                state = state.with_body(who, log_strain(who, body, body.round_later(), "ebb", log))
        if state.round >= self.scenario.rounds or self.ending(state) not in ("", "prevailed"):
            return "end", state
        if self.ending(state):
            return "open", state
        log.append(Round(state.round + 1))
        return "open", FightState(
            state.fighters, state.round + 1, order, not state.round, state.second
        )

    def outcome(self, state: FightState) -> Outcome:
        """Returns the fight's result: a win, a loss, or a draw if time ran out or all are down."""
        ending = self.ending(state)
        if not ending or (ending == "prevailed" and self.scenario.later and not state.second):
            ending = "round_limit"
        score = {"prevailed": 1.0, "round_limit": 0.5, "all_down": 0.5}.get(ending, 0.0)
        return Outcome(score, ending, state.round)

    def offer_action(self, state: FightState) -> Ask:
        """Asks whom the actor attacks, or if they drop their load. With no target they may wait."""
        who = state.actor
        enemies = self.heroes if self._is_foe(who) else self.current_foes(state)
        options = [
            Option("attack", target=enemy)
            for enemy in enemies
            if self.sheets[who].weapons and self.threatens(state, enemy)
        ]
        options = options or [Option("wait")]
        if self.can_drop(who, state.body(who)):
            options.append(Option("drop"))
        return Ask("action", self.sides[who], who, tuple(options))

    def take_action(self, state: FightState, option: Option, log: Log) -> Transition:
        """Gives `aim` for an attack, or `done` after waiting or dropping the load."""
        if option.target is not None:
            return "aim", replace(state, target=option.target)
        who = state.actor
        if option.verb == "wait":
            log.append(Acted(who, "wait"))
            return "done", state
        log.append(Acted(who, "drop"))
        return "done", state.with_body(who, replace(state.body(who), encumbered=False))

    def offer_attack(self, state: FightState) -> Ask:
        """Asks which weapon the actor uses, and whether to wound or to knock out."""
        options = [
            Option(verb, weapon.id, count=index)
            for index, weapon in enumerate(self.sheets[state.actor].weapons)
            for verb, barred in (("wound", "knockout"), ("knockout", "wounds"))
            if weapon.harm != barred
        ]
        gentle = self.scenario.alive and not self._is_foe(state.actor)
        plain = (index for index, o in enumerate(options) if gentle and o.verb == "knockout")
        return Ask("attack", self.sides[state.actor], state.actor, tuple(options), next(plain, 0))

    def take_attack(self, state: FightState, option: Option, log: Log) -> Transition:
        """Records the weapon, and whether it is to knock out. Gives `swing`."""
        return "swing", replace(state, weapon=option.count, knockout=option.verb == "knockout")

    def weapon(self, state: FightState) -> Weapon:
        """Returns the weapon that the actor chose for the attack in progress."""
        return self.sheets[state.actor].weapons[state.weapon]

    def defence(self, state: FightState, who: int) -> int:
        """Returns a fighter's Defence as it stands, whatever the weapon that attacks."""
        body = state.body(who)
        if self.is_surprised(state, who) or not body.able:
            return 0
        return max(0, self.sheets[who].defence - body.penalty)

    def to_hit(self, state: FightState, weapon: Weapon) -> Challenge:
        """Returns the actor's roll to hit the target's Defence, with both sides' penalties."""
        who, victim = state.actor, self.sheets[state.target]
        skill = self.sheets[who].skill_with(weapon) - weapon.penalty - state.body(who).penalty
        if weapon.style == "unarmed" and any(held.blade for held in victim.weapons):
            skill -= BARE_HANDS
        defence = self.defence(state, state.target)
        if weapon.blade and all(held.style in ("unarmed", "spell") for held in victim.weapons):
            defence -= BARE_HANDS
        stymied = weapon.style in self.scenario.stymied
        return Challenge(skill, "To hit", who, stymied, max(0, defence), wild=weapon.close)

    def declare_hit(self, state: FightState) -> tuple[tuple[Die, ...], FightState]:
        """Returns the roll to hit with the chosen weapon, and the unchanged state."""
        return (self.to_hit(state, self.weapon(state)),), state

    def resolve_hit(self, state: FightState, results: tuple[Result, ...], log: Log) -> Transition:
        """Applies the Shock of a Mishap or a spell to the attacker. Gives `hit` or `miss`."""
        rating, mishap = results[0]
        who, weapon = state.actor, self.weapon(state)
        log.append(Swing(who, state.target, weapon.name, rating != FAILURE))
        if mishap:
            state = self._apply_shock(state, MISHAP_SHOCK, "mishap", log)
        if weapon.style == "spell":
            state = self._apply_shock(state, SPELL_SHOCK, "spell", log)
        return "miss" if rating == FAILURE else "hit", state

    def _apply_shock(self, state: FightState, shock: int, cause: Cause, log: Log) -> FightState:
        """Returns the state with this Shock added to the actor, and logs the harm."""
        who, body = state.actor, state.body(state.actor)
        return state.with_body(who, log_strain(who, body, body.with_shock(shock), cause, log))

    def declare_damage(self, state: FightState) -> tuple[tuple[Die, ...], FightState]:
        """Returns the damage roll against the target's Toughness, and the unchanged state."""
        weapon, toughness = self.weapon(state), self.sheets[state.target].toughness
        most = KNOCKOUT_RATING if state.knockout else FATAL_WOUNDS + weapon.bleeder
        return (Challenge(weapon.damage, "Damage", state.actor, False, toughness, most),), state

    def resolve_damage(
        self, state: FightState, results: tuple[Result, ...], log: Log
    ) -> Transition:
        """Applies the damage roll to the target. Gives `done`."""
        rating, target = results[0][0], state.target
        new = old = state.body(target)
        if rating != FAILURE:
            bleeder = self.weapon(state).bleeder
            new = (
                old.after_knockout(rating) if state.knockout else old.after_damage(rating, bleeder)
            )
        shock, wounds = new.shock - old.shock, new.wounds - old.wounds
        felled = not new.able and new.conditions != old.conditions
        opened = new.bleeding != old.bleeding
        log.append(Blow(state.actor, target, rating, shock, wounds, opened, felled))
        note_worsening(target, old, new, log)
        return "done", state.with_body(target, new)
