"""Dialogs and panels built from stock components."""
