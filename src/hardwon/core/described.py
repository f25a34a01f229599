"""Models whose fields are described by their docstrings.

Pydantic can do this itself, but only while it imports a class, where it takes a sixth of a command's start-up.
"""

import ast
import inspect
import sys
from functools import cache
from itertools import pairwise
from typing import Any

from pydantic import BaseModel, GetJsonSchemaHandler
from pydantic_core import CoreSchema


class Described(BaseModel):
    @classmethod
    def field_help(cls) -> dict[str, str]:
        """Each field's help, by the key that it has in a document."""
        found: dict[str, str] = {}
        for base in reversed(cls.__mro__):
            if issubclass(base, Described):
                found |= _docstrings(base.__module__).get(base.__name__, {})
        fields = cls.model_fields.items()
        return {field.alias or name: field.description or found.get(name, "") for name, field in fields}

    @classmethod
    def __get_pydantic_json_schema__(cls, core_schema: CoreSchema, handler: GetJsonSchemaHandler) -> dict[str, Any]:
        schema = handler(core_schema)
        properties = handler.resolve_ref_schema(schema).get("properties", {})
        for key, description in cls.field_help().items():
            if description and key in properties:
                properties[key] = {**properties[key], "description": description}
        return schema


@cache
def _docstrings(module: str) -> dict[str, dict[str, str]]:
    """By class, then by field."""
    found: dict[str, dict[str, str]] = {}
    for node in ast.parse(inspect.getsource(sys.modules[module])).body:
        if isinstance(node, ast.ClassDef):
            for pair in pairwise(node.body):
                match pair:
                    case ast.AnnAssign(target=ast.Name(field)), ast.Expr(ast.Constant(str(text))):
                        found.setdefault(node.name, {})[field] = inspect.cleandoc(text)
    return found
