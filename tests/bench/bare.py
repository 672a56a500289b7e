"""The baseline: NiceGUI with nothing of the game. `/` is empty, and `/click` has a button and a label."""

import argparse

from nicegui import app, ui

from tests.servers import free_port


@ui.page("/")
def empty():
    pass


@ui.page("/click")
def click():
    label = ui.label("0")
    ui.button("Add", on_click=lambda: label.set_text(str(int(label.text) + 1)))


if __name__ == "__main__":
    parser = argparse.ArgumentParser()
    parser.add_argument("--like-the-game", action="store_true", help="no Tailwind, and no socket compression")
    lean = parser.parse_known_args()[0].like_the_game
    port = free_port()
    app.on_startup(lambda: print(f"ready at http://127.0.0.1:{port}", flush=True))
    options = {"tailwind": False, "ws_per_message_deflate": False} if lean else {}
    ui.run(host="127.0.0.1", port=port, reload=False, show=False, show_welcome_message=False, **options)
