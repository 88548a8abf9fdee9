"""A browser without JavaScript: it follows the links and sends the forms that pages really show."""

import uuid
from urllib.parse import urljoin, urlsplit

from bs4 import BeautifulSoup
from werkzeug.datastructures import MultiDict


def words(tag):
    return " ".join(tag.get_text().split())


class Visitor:
    def __init__(self, app):
        self.client = app.test_client()

    def _arrive(self, response):
        self.response, self.status = response, response.status_code
        self.url = response.request.full_path.rstrip("?")
        self.page = BeautifulSoup(response.text, "html.parser")
        return self

    def open(self, url):
        return self._arrive(self.client.get(url, follow_redirects=True))

    @property
    def text(self):
        return words(self.page.body)

    def all(self, selector):
        return [words(tag) for tag in self.page.select(selector)]

    def value(self, name):
        return self.page.find("input", attrs={"name": name}).get("value", "")

    def control(self, label):
        controls = [tag for tag in self.page.select("a, button") if tag.get("type") != "button"]
        named = [(tag.get("aria-label") or words(tag), tag) for tag in controls if not tag.has_attr("disabled")]
        ranked = sorted(named, key=lambda each: (each[0] != label, not each[0].startswith(label)))
        found = [tag for name, tag in ranked if label in name]
        assert found, f"No {label!r} among {[name for name, _ in named]}"
        return found[0]

    def prepare(self, label, **typed):
        """The request that a button would send now, to be sent later or twice."""
        button = self.control(label)
        form = self.page.find(id=button["form"]) if button.has_attr("form") else button.find_parent("form")
        data = MultiDict()
        for field in form.select("input[name], select"):
            if field.name == "select":
                data[field["name"]] = (field.find(selected=True) or field.option)["value"]
            elif field.get("type") not in ("radio", "checkbox", "file") or field.has_attr("checked"):
                data[field["name"]] = field.get("value", "")
        for name, value in typed.items():
            assert form.find(attrs={"name": name}), f"The form has no field {name!r}"
            data[name] = value
        if button.has_attr("name"):
            data[button["name"]] = button["value"]
        action = urljoin(self.url, button.get("formaction") or form.get("action", ""))
        if form.get("method") == "post":
            return lambda: self._arrive(self.client.post(action, data=data, follow_redirects=True))
        return lambda: self._arrive(self.client.get(urlsplit(action).path, query_string=data, follow_redirects=True))

    def tap(self, label, **typed):
        control = self.control(label)
        return self.open(urljoin(self.url, control["href"])) if control.name == "a" else self.prepare(label, **typed)()

    def sit_down(self, file):
        """Makes a game through the API and opens its table."""
        response = self.client.post("/api/v1/games", json=file)
        assert response.status_code == 201, response.text
        self.game = response.json
        return self.open(f"/games/{self.game['id']}")

    @property
    def api(self):
        return f"/api/v1/games/{urlsplit(self.url).path.split('/')[2]}"

    @property
    def state(self):
        return self.client.get(self.api).json

    @property
    def entries(self):
        entries = self.client.get(f"{self.api}/export").json["entries"]
        return [{name: value for name, value in entry.items() if name != "at"} for entry in entries]

    def post(self, entry, version=None, key=None, **more):
        tap = {"version": self.state["version"] if version is None else version, "key": key or uuid.uuid4().hex}
        return self.client.post(f"{self.api}/entries", json={**tap, "entry": entry, **more})

    def meanwhile(self, *entries):
        """Another phone records these, and this one's page stays as it was."""
        for entry in entries:
            response = self.post(entry)
            assert response.status_code == 200, response.text
