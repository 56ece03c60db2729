"""The built-in plugins.

`gin` has that game with its variants and bots. `melding` is the rulebook of all the others, with
their bots, and `games` has each of those games. `web` is the server, `exports` the file formats,
and `envs` the training environments.
"""

import sys

from rummy_plugins.released.import_paths import MovedModules

sys.meta_path.insert(0, MovedModules())
