from ai.lookahead import Lookahead as Lookahead
from ai.lookahead import estimate as estimate
from ai.lookahead import instinct as instinct
