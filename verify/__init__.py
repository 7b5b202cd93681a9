"""Holding one method against another: cross-checks, marking and audits."""
