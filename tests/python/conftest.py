"""These tests run on the installed wheel: see scripts/test-python.mjs."""

pytest_plugins = ["pytester"]
