"""The course: its lessons, and the drill for remembering."""
