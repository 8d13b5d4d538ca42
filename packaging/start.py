"""What the packaged app's two programs run. Their names are those that pip gives them."""

import sys
from pathlib import Path

from knngui.cli import launch, main

sys.exit(launch() if Path(sys.executable).stem == "knngui-window" else main())
