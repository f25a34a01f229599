"""A browser without scripts: it reads pages, follows links and sends forms. It is far quicker than Chromium."""

from html.parser import HTMLParser
from xml.etree.ElementTree import TreeBuilder

VOID = {"br", "img", "input", "link", "meta"}
NEVER_NESTED = {"a", "form", "noscript", "p"}


class _Tree(HTMLParser):
    def __init__(self):
        super().__init__()
        self.builder, self.open = TreeBuilder(), []

    def handle_starttag(self, tag, attributes):
        assert tag not in self.open or tag not in NEVER_NESTED, f"A browser would cut the outer <{tag}> short"
        self.open += [tag] * (tag not in VOID)
        self.builder.start(tag, {name: value or "" for name, value in attributes})
        if tag in VOID:
            self.builder.end(tag)

    def handle_endtag(self, tag):
        assert self.open.pop() == tag
        element = self.builder.end(tag)
        if tag == "template":
            element.clear()

    def handle_data(self, data):
        self.builder.data(data)


def words(element):
    return " ".join(" ".join(element.itertext()).split())


def _is_called(element, name):
    return (element.get("aria-label") or words(element)).startswith(name)


def _controls(form):
    """What a form would send, untouched."""
    for control in form.iter():
        if control.tag == "input" and control.get("type") in ("checkbox", "radio"):
            value = control.get("value") if "checked" in control.attrib else None
        elif control.tag == "select":
            options = list(control.iter("option"))
            option = ([options[0]] + [each for each in options if "selected" in each.attrib])[-1]
            value = option.get("value", option.text)
        else:
            value = {"input": control.get("value", ""), "textarea": control.text or ""}.get(control.tag)
        if value is not None and control.get("name"):
            yield control.get("name"), value


class Page:
    def __init__(self, client, response):
        assert response.status_code < 500, response.url
        self.client, self.status, self.html, self.url = client, response.status_code, response.text, response.url
        tree = _Tree()
        tree.feed(self.html)
        self.root = tree.builder.close()
        self.main = self.root.find(".//main")
        self.text = words(self.main)

    @property
    def alert(self):
        return " ".join(words(each) for each in self.main.iterfind(".//*[@role='alert']"))

    def at(self, element_id):
        return self.root.find(f".//*[@id='{element_id}']")

    def values(self, name):
        return [value for form in self.main.iter("form") for control, value in _controls(form) if control == name]

    def open(self, address):
        return Page(self.client, self.client.get(address, follow_redirects=True))

    def follow(self, name):
        links = [link for part in (self.main, self.root) for link in part.iter("a") if _is_called(link, name)]
        assert links, f"No link {name} in: {self.text}"
        return self.open(links[0].get("href"))

    def press(self, name, typed=(), /, *, file=None, **more):
        """Send the form that has this button, with some controls changed. `file` is a name and its bytes."""
        forms = [form for part in (self.main, self.root) for form in part.iter("form")]
        found = [(form, button) for form in forms for button in form.iter("button") if _is_called(button, name)]
        assert found, f"No button {name} in: {self.text}"
        (form, button), changed, data = found[0], {**dict(typed), **more}, {}
        names = {control.get("name") for control in form.iter()}
        assert changed.keys() <= names, f"The form has no {changed.keys() - names}"
        for control, value in [
            *_controls(form),
            *[(button.get("name"), button.get("value"))] * ("name" in button.attrib),
        ]:
            data.setdefault(control, []).append(value)
        data |= changed
        address = button.get("formaction") or form.get("action")
        if form.get("method") != "post":
            return Page(self.client, self.client.get(address, params=data))
        data.pop("file", None)
        response = self.client.post(address, data=data, files=file and {"file": file}, follow_redirects=True)
        return Page(self.client, response)

    def name_of(self, label):
        """The name of the control with this label."""
        found = next(each for each in self.main.iter("label") if words(each) == label)
        return (self.at(found.get("for")) if found.get("for") else found.find("input")).get("name")


def arrive(client, link):
    return Page(client, client.get(link, follow_redirects=True))
