"""Runs a script unchanged with this folder first on the path, so that it imports the stand-in."""

import runpy
import sys

runpy.run_path(sys.argv[1], run_name="__main__")
