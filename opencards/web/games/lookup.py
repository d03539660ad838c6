"""Which host serves which game."""

from opencards.web.games.capture import Host1, Host4
from opencards.web.games.duel import DuelHost
from opencards.web.games.game18 import Host18
from opencards.web.games.game48 import Host48
from opencards.web.games.game52 import Host52
from opencards.web.games.game65 import Host65
from opencards.web.games.host import Host
from puzzles.games.duels.capture import Game1, Game4
from puzzles.games.duels.game18 import Game18
from puzzles.games.duels.game48 import Game48
from puzzles.games.duels.referee import Duel
from puzzles.games.game52.closed import Closed52
from puzzles.games.game65.closed import Closed65
from puzzles.games.registry import PerGame
from puzzles.position import BasePosition

HOSTS = PerGame[Host](
    {
        BasePosition: Host,
        Closed65: Host65,
        Closed52: Host52,
        Duel: DuelHost,
        Game1: Host1,
        Game4: Host4,
        Game18: Host18,
        Game48: Host48,
    }
)
