"""The parts of the observation. A flag is 0 or 1, and an empty slot is all zeros."""

from msgspec import Struct


class Situation(Struct, kw_only=True):
    heroes: float
    """The side that decides is the heroes."""
    mounted: float
    round: float
    """÷ 20."""
    deadline: float
    """1 ÷ the rounds left to the objective, this one included."""
    event: float
    """1 ÷ the rounds until the next event that only the clock decides."""
    allies: float
    """The side's fighters who are up, ÷ 16."""
    enemies: float
    """The enemies who are up, ÷ 16."""
    own_strength: float
    """The share of the side's Fortitude that is up or yet to arrive."""
    their_strength: float
    """The share of the enemies' Fortitude that is up or yet to arrive."""
    moved: float
    teamed: float
    """The side has had its teamwork this round."""
    attacking: float = 0
    defending: float = 0
    own_pool: float = 0
    """The pools declared so far, ÷ 24."""
    own_tricks: float = 0
    """÷ 3."""
    own_talent: float = 0
    their_pool: float = 0
    """÷ 24."""
    their_tricks: float = 0
    """÷ 3."""
    their_talent: float = 0
    their_risk: float = 0
    """1 ÷ the coins that they have declared."""
    blow: float = 0
    """The damage of the attack that is about to land, ÷ 12."""
    blow_fells: float = 0
    counter: float = 0
    """What pressing would cost, ÷ 12."""
    counter_fells: float = 0
    critical: float = 0
    """A second effect follows."""


class FighterRow(Struct, kw_only=True):
    present: float
    fortitude: float
    """÷ 20."""
    health: float
    """The share of Fortitude that is left."""
    breath: float
    """÷ 8."""
    adrenaline: float
    """÷ 8."""
    armor: float
    """With traits and talents, ÷ 6."""
    capped: float
    """An effect limits the harm that they take."""
    attack: float
    """The mean roll with the best weapon, ÷ 10."""
    damage: float
    """The best weapon's Damage, ÷ 6."""
    ranged: float
    dodge: float
    """The mean roll of the best dodge, ÷ 10."""
    talents: float
    """The talents that the fighter could choose, ÷ 8."""
    traits: float
    """÷ 4."""
    threat: float
    """A trait is a wind-up."""
    arms: float
    """Injured arms, ÷ 2."""
    legs: float
    """Injured legs, ÷ 2."""
    blind: float
    stunned: float
    suffering: float
    """Burning or poisoned."""
    hidden: float
    guard: float
    assist: float
    ready: float
    prized: float
    """A ward, or wanted."""
    cover: float
    """÷ 4."""
    edge: float
    gap: float
    """From the one who decides: close is 0, medium ⅓, long ⅔ and unseen 1."""
    held: float
    holding: float
    acted: float


class ZoneRow(Struct, kw_only=True):
    present: float
    distance: float
    """In plain moves, ÷ 6."""
    rise: float
    """Stories above the one who decides, ÷ 4."""
    allies: float
    """÷ 4."""
    enemies: float
    """÷ 4."""
    cover: float
    """÷ 4."""
    hazard: float
    """÷ 8."""
    water: float
    edge: float
    effects: float
    """The zone has effects."""
    goal: float
    """1 ÷ (1 + the distance to the heroes' nearest exit or zone to reach)."""


class WeaponRow(Struct, kw_only=True):
    present: float
    pool: float
    """÷ 12."""
    offense: float
    """÷ 4."""
    defense: float
    """÷ 4."""
    damage: float
    """÷ 6."""
    range: float
    """Close is 0, medium ½ and long 1."""
    lethal: float
    elemental: float
    grapples: float
    effects: float
    """The weapon has effects or poison."""


class TrickRow(Struct, kw_only=True):
    offered: float
    pool: float
    """÷ 12."""
    injures: float


class TalentRow(Struct, kw_only=True):
    present: float
    offered: float
    breath: float
    """÷ 4."""
    min_coins: float
    """÷ 8."""
    max_coins: float
    """÷ 8, or 0 with no limit."""
    bonus: float
    """÷ 6."""
    power: float
    """With piercing, ÷ 6."""
    armor: float
    """÷ 6."""
    damage: float
    """÷ 6."""
    sweeps: float
    hinders: float
    """The talent afflicts, disarms or grapples."""
    restores: float
    """The talent heals, cures, or changes Breath or Adrenaline."""
    moves: float
    """The talent moves, hides or routs somebody."""
    trait: float
    """The talent gives a trait."""
