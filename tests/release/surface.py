"""All that a program can rely on, as JSON. `tests/data/release-1.json` has it for the first release."""

import inspect

import opencards
from opencards.cli import commands
from opencards.web.app import create_app


def surface():
    return {
        "names": {name: _described(getattr(opencards, name)) for name in opencards.__all__},
        "commands": {name: _flags(command) for name, command in commands.commands.items()},
        "routes": _routes(),
    }


def _described(value):
    if not inspect.isclass(value):
        return (
            {"module": value.__module__, "parameters": _parameters(value)}
            if inspect.isfunction(value)
            else {}
        )
    fields = [*getattr(value, "__dataclass_fields__", ()), *getattr(value, "_fields", ())]
    members = {
        name: _parameters(getattr(value, name, None)) for name in {*dir(value), *fields} if name[0] != "_"
    }
    return {
        "module": value.__module__,
        "parameters": _parameters(value.__new__ if issubclass(value, tuple) else value.__init__),
        "bases": sorted(base.__name__ for base in value.__mro__ if base.__name__ in opencards.__all__),
        "members": {name: members[name] for name in sorted(members) if not _is_built_in(value, name)},
    }


def _is_built_in(kind, name):
    return any(hasattr(base, name) for base in kind.__mro__ if base.__module__ == "builtins")


def _parameters(function):
    """Each as "name kind default"."""
    if not (inspect.isfunction(function) or inspect.ismethod(function)):
        return None
    return [
        f"{each.name} {each.kind.name} {'required' if each.default is each.empty else repr(each.default)}"
        for each in inspect.signature(function).parameters.values()
    ]


def _flags(command):
    return {
        spelling: {"takes_value": not getattr(flag, "is_flag", False), "choices": _choices(flag)}
        for flag in command.params
        for spelling in [*flag.opts, *flag.secondary_opts]
    }


def _choices(flag):
    return [str(choice) for choice in getattr(flag.type, "choices", ())]


def _routes():
    schema = create_app().openapi()
    routes = {}
    for path, methods in schema["paths"].items():
        for method, route in methods.items():
            body = (
                route.get("requestBody", {}).get("content", {}).get("application/json", {}).get("schema", {})
            )
            fields = schema["components"]["schemas"].get(body.get("$ref", "").rpartition("/")[2], {})
            inputs = {each["name"]: each["required"] for each in route.get("parameters", ())}
            inputs |= {name: name in fields.get("required", ()) for name in fields.get("properties", ())}
            routes[f"{method.upper()} {path}"] = inputs
    return routes
