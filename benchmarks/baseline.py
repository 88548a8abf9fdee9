"""The bare page that taps are compared with, and the empty view that a poll is compared with."""

from flask import Flask

app = Flask(__name__)

_BUTTON = """<!doctype html><meta name="viewport" content="width=device-width, initial-scale=1">
<output id="total">0</output><button style="width:100px;height:80px" onclick="total.value++">Add</button>"""


@app.get("/button")
def button() -> str:
    return _BUTTON


@app.get("/empty")
def empty() -> str:
    return ""
