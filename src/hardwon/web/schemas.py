"""The JSON Schema of an action's request, from its declaration."""

import json
from functools import lru_cache
from typing import Any

from pydantic import BaseModel

from hardwon.ledger.envelope import Envelope
from hardwon.ledger.recording import MOST_STEPS
from hardwon.ledger.views.catalog import GameSpec, shipped_games

Schema = dict[str, Any]

ANY_ACTION = "Action"

_OTHER_ACTION: Schema = {
    "title": "other",
    "description": "Whatever a campaign's own game file or house rules add. `GET actions` has the schemas in force.",
    "type": "object",
    "properties": {"do": {"type": "string"}},
    "required": ["do"],
}


def reference(name: str) -> Schema:
    return {"$ref": f"#/components/schemas/{name}"}


BATCH: Schema = {
    "type": "object",
    "properties": {
        "actions": {"type": "array", "items": reference(ANY_ACTION), "minItems": 1, "maxItems": MOST_STEPS},
        "key": {"type": "string", "description": "For the whole batch. The same key again records nothing."},
    },
    "required": ["actions"],
    "additionalProperties": False,
}


def action_schema(game: GameSpec, verb: str) -> Schema:
    own = _inlined(game.actions[verb])
    envelope = {name: _inlined(Envelope)["properties"][name] for name in game.envelope(verb)}
    return {
        **own,
        "title": verb,
        "properties": {"do": {"type": "string", "const": verb}, **own["properties"], **envelope},
        "required": ["do", *own.get("required", ())],
    }


def action_components() -> dict[str, Schema]:
    """Every action of every game that ships. Games whose action has the same form share one schema."""
    forms: dict[str, Schema] = {}
    for game in shipped_games():
        for verb in game.actions:
            schema = action_schema(game, verb)
            forms.setdefault(json.dumps(schema), {**schema, "x-games": []})["x-games"].append(game.name)
    in_order = sorted(forms.values(), key=lambda form: (form["title"], -len(form["x-games"])))
    named: dict[str, Schema] = {}
    for form in in_order:
        name = f"do.{form['title']}"
        named[f"{name}.{form['x-games'][0]}" if name in named else name] = form
    named["do.other"] = _OTHER_ACTION
    return {**named, ANY_ACTION: {"anyOf": [reference(name) for name in named]}}


@lru_cache(maxsize=1_000)
def _inlined(model: type[BaseModel]) -> Schema:
    """A model's schema with its parts written in, since two games may each have a part of the same name."""
    schema = model.model_json_schema(ref_template="{model}")
    parts = schema.pop("$defs", {})

    def inline(node: Any) -> Any:
        if isinstance(node, dict):
            merged = {**parts[node["$ref"]], **node} if "$ref" in node else node
            return {key: inline(inner) for key, inner in merged.items() if key != "$ref"}
        return [inline(inner) for inner in node] if isinstance(node, list) else node

    return dict(inline(schema))
