"""The addresses of the player's devices and data."""

from ui.me import data
from ui.me.joining import joining_page
from ui.me.news import DeviceNews
from ui.me.page import MePage
from ui.shell.feature import Feature
from ui.shell.other_device import PATH

FEATURE = Feature(pages={"/me": MePage, PATH: joining_page}, set_up=data.serve, on_every_page=DeviceNews)
