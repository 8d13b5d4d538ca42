"""Runs the command as `python -m knngui`."""

import sys

from knngui.cli import main

sys.exit(main())
