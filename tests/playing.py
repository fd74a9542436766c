"""A whole game through the service, as a page would play it."""

from datetime import timedelta
from random import Random
from uuid import uuid4

from django.utils import timezone

from games.children import Child
from games.engine import service
from games.engine.clock import PULSE_MS
from seeds.simulation import decider
from tests.factories import lay_out


def play_through(kind, choice, player):
    random, now = Random(3), timezone.now()
    decide = decider(kind, Child(retention=0.8, accuracy=0.7, impulse=0.3), random)
    service.start(table := lay_out(kind, choice, player), now)
    while table.is_playing:
        wait_ms = table.wait_ms
        now += timedelta(milliseconds=min(PULSE_MS, wait_ms or PULSE_MS))
        table.set_time(now)
        if wait_ms is None:
            action = decide(table.state, table.now_ms)
            table = service.play(kind, table.game.uuid, player, action, uuid4().hex, now)
        else:
            table = service.pulse(kind, table.game.uuid, player, "here", now, random)
