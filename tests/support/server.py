"""`rubricator serve`, run as an operator runs it."""

import os
import re
import subprocess
from contextlib import contextmanager

from support.command import EXECUTABLE

# Its findings come from rules, so they do not change with the model: an empty heading, and a colon.
MILL = """'''Alder Mill''' is a watermill on the River Sallow.

== ==
The mill was built in 1820 by the Orrin family. It burned down in 1911, and was rebuilt in brick.

== Machinery: ==
The wheel drives two pairs of stones through a pit wheel and a wallower. The machinery is of iron.

== Gardens ==
The gardens run down to the river.

They are open in summer.
"""


@contextmanager
def serving(state, *arguments, **environment):
    """Gives the server's URL. Its host name is not the test wiki's, so a browser sees two sites."""
    inherited = {name: value for name, value in os.environ.items() if not name.startswith("RUBRICATOR_")}
    environment = inherited | {"RUBRICATOR_STATE_DIR": str(state)} | environment
    command = [EXECUTABLE, "serve", "--port", "0", *map(str, arguments)]
    with subprocess.Popen(command, env=environment, stderr=subprocess.PIPE, text=True) as server:
        try:
            first = server.stderr.readline()
            port = re.search(r"serving on http://\S+:(\d+)/", first)
            assert port, first
            yield f"http://localhost:{port[1]}"
        finally:
            server.terminate()
        assert "Traceback" not in (messages := server.stderr.read()), messages
