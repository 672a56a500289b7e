"""The dialog of the settings that a browser keeps."""

from nicegui import html, ui

from ui.shell.dialogs import dialog
from ui.shell.fields import face_chooser
from ui.shell.tab import Tab
from ui.shell.widgets import described
from ui.text import ENGLISH_COURTS, languages


def show(tab: Tab) -> None:
    t = tab.t
    choices = {
        "print": (
            t("Size of the print"),
            {"normal": t("Normal"), "large": t("Large"), "largest": t("Largest")},
        ),
        "language": (t("Language"), {"auto": t("Automatic"), **languages()}),
        "theme": (t("Theme"), {"auto": t("Automatic"), "light": t("Light"), "dark": t("Dark")}),
        "deck": (t("Cards"), {"auto": t("Automatic"), "traditional": t("Traditional"), "jumbo": t("Jumbo")}),
        "felt": (t("Felt"), {"green": t("Green"), "blue": t("Blue"), "wine": t("Wine"), "slate": t("Slate")}),
        "back": (
            t("Card backs"),
            {"lattice": t("Lattice"), "waves": t("Waves"), "rays": t("Rays"), "dots": t("Dots")},
        ),
        "pace": (
            t("The computer's pace"),
            {"slow": t("Slow"), "normal": t("Steady"), "fast": t("Fast"), "instant": t("Instant")},
        ),
    }
    switches = {
        "sound": t("Sounds and vibration"),
        "spoken": t("Say the moves aloud"),
        "fourColours": t("Four-colour deck"),
        **({"englishCourts": t("J, Q and K on the court cards")} if t.own_courts != ENGLISH_COURTS else {}),
        "memory": t("Show the discards so far and the opponent's known cards"),
        "faceToFace": t("On one device, turn the table to whoever is to move"),
        "shortcuts": t("Single-key shortcuts"),
        "muted": t("Mute my friend's reactions"),
    }
    with dialog(tab, t("Settings")):
        for name, (label, options) in choices.items():
            current = getattr(tab.preferences, name) or ("large" if tab.preferences.largePrint else "normal")
            html.h3(label)
            radio = ui.radio(options, value=current if current in options else None).props("inline")
            radio.on_value_change(lambda event, name=name: tab.prefer(name, event.value))
            described(radio, aria_label=label).classes(f"choose-{name}")
        html.h3(t("Your face"))
        face_chooser(tab, "face")
        with html.div().classes("list switches"):
            for name, label in switches.items():
                switch = ui.switch(label, value=getattr(tab.preferences, name)).classes(f"choose-{name}")
                switch.on_value_change(lambda event, name=name: tab.prefer(name, event.value))
                if name == "spoken":
                    html.p(t("This device has no voice of its own for this language.")).classes(
                        "small if-mute"
                    )
