"""For tests of what a client keeps about a server, and of which servers it trusts."""

from wire import KICKED


def data_folder(world):
    return world.home() / ".local/share/terrarium"


def not_loopback(server):
    """Linux delivers this to the server on loopback, but to a client it is no loopback address."""
    return f"0.0.0.0:{server.port}"


def visit(world, mock, *arguments, shown=None, server_id=b"first server", **options):
    """Lets a bot in, and returns it with its login."""
    bot = world.bot(mock, *arguments, *(["--tls"] if shown else []), **options)
    peer = mock.accept(shown).welcome(server_id=server_id)
    peer.send("goodbye", KICKED, "that will do")
    return bot.wait(1), peer.login


def refusal(world, mock, shown, *arguments, **options):
    """What a bot says when it turns away without sending a byte."""
    bot = world.bot(mock, "--tls", *arguments, **options)
    assert mock.accept(shown).read() is None
    return bot.wait(1).stderr
