"""The card table, which every mode and the review share."""
