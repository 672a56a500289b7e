"""A position with the values of its moves, for the review and the study tools."""
