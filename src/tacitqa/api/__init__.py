"""Defaults and wiring. The parts below are handed their graph and models from here."""
