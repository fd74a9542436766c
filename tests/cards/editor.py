"""A page's form for something stored, or else its last, sent as a browser would send it."""

from html.parser import HTMLParser

from cards.models import CardSet


class Form(HTMLParser):
    def __init__(self, client, address):
        super().__init__()
        self.client = client
        self._read(client.get(address))

    def send(self, **changes):
        values = self.values | {name.replace("__", "-"): each for name, each in changes.items()}
        return self._read(self.client.post(self.address, values, follow=True))

    def _read(self, page):
        self.page, self.address, self.values = page, page.request["PATH_INFO"], {}
        forms = page.text.partition("</main>")[0].split("<form")
        self.feed(next((form for form in forms if 'name="shown"' in form), forms[-1]))
        return page

    def handle_starttag(self, tag, attributes):
        given = dict(attributes)
        if tag in ("select", "textarea"):
            self._open = given["name"]
        elif tag == "option" and ("selected" in given or self._open not in self.values):
            self.values[self._open] = given["value"]
        elif tag == "input" and "name" in given and given["type"] != "file":
            if given["type"] == "checkbox" and "checked" in given:
                self.values.setdefault(given["name"], []).append(given.get("value", "on"))
            elif given["type"] not in ("checkbox", "radio") or "checked" in given:
                self.values[given["name"]] = given.get("value") or ""

    def handle_data(self, data):
        if self.lasttag == "textarea":
            self.values.setdefault(self._open, data.removeprefix("\n"))


def own_sets():
    return list(CardSet.objects.filter(is_built_in=False).order_by("pk"))


def listed(card_set):
    return [str(pair) for pair in CardSet.objects.get(pk=card_set.pk).pairs]
