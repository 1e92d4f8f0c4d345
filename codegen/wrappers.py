"""The GDScript for a group of calls."""

from inspect import Parameter
from typing import Any, get_type_hints

from codegen import api
from codegen.gdscript import converted, doc_comment, empty, literal, none_of, type_of, without_none
from heartstrings import Outcome
from heartstrings.rules.names import PLAYER
from heartstrings.world.declarations import (
    CONDITIONS,
    PAIR,
    RECORDS,
    declaration_of,
    is_write,
    wrapper_name,
)

_PLAIN = ("String", "float", "bool")
_PAIR_ENDS = (("who", "target"), ("toward", "actor", "user"))


def members(calls: list[api.Call]) -> list[str]:
    """The members of a script that wraps these calls."""
    return [
        "".join(_cache_table(call) for call in calls if not is_write(call)),
        *map(wrapper, calls),
    ]


def wrapper(call: api.Call) -> str:
    """The function, with its docs."""
    positional, options = api.parameters_of(call)
    gives = get_type_hints(call)["return"]
    declared = [_declared(each) for each in positional] + ["options: Dictionary = {}"] * any(
        options
    )
    arguments = ", ".join(map(_argument, positional))
    request = f'&"{call.__name__}", [{arguments}], {"options" if options else "_NONE"}'
    body = _write(call, request, gives) if is_write(call) else _read(call, request, gives)
    returns = "void" if gives is type(None) else type_of(gives)
    head = f"func {wrapper_name(call)}({', '.join(declared)}) -> {returns}:"
    return _docs(call) + "\n\t".join([head, *body]) + "\n"


def _cache_table(call: api.Call) -> str:
    """The member in which a read's results are kept."""
    name, topics = call.__name__, ", ".join(f'&"{each}"' for each in declaration_of(call).reads)
    return f'var _{name}_results := _cache.add_table(&"{name}", [{topics}])\n'


def _write(call: api.Call, request: str, gives: Any) -> list[str]:
    first = ["_subscribe()"] if declaration_of(call).town_acts else []
    if gives is Outcome:
        return [*first, f"return _write({request})"]
    if gives is type(None):
        return [*first, f"_apply({request})"]
    result = f"var result: Variant = _result_of(_apply({request}), {empty(gives)})"
    return [*first, result, f"return {converted(gives, 'result')}"]


def _read(call: api.Call, request: str, gives: Any) -> list[str]:
    positional, options = api.parameters_of(call)
    topics = declaration_of(call).reads
    keys = [each.name for each in positional] + ["options"] * any(options)
    if PAIR in topics or (CONDITIONS in topics and RECORDS not in topics):
        ends = [next((name for name in names if name in keys), "") for names in _PAIR_ENDS]
        if not all(ends):
            raise TypeError(f"{call.__name__} reads a pair, so it must name one: {_PAIR_ENDS}.")
        keys = list(dict.fromkeys([*ends, *keys]))
    if RECORDS in topics:
        keys = list(dict.fromkeys(["viewer", *keys]))
    keys = keys or ["0"]
    fetch = f"_read({request}, {empty(gives)}, [{', '.join(keys)}])"
    # The common types skip a function call, which would cost as much as the whole lookup.
    result = {
        "String": "known if known is String else Phrases.text(known)",
        "Array[String]": f"known.duplicate() if known.is_typed() else {converted(gives, 'known')}",
    }.get(type_of(gives), converted(gives, "known"))
    if any(_type(each) not in _PLAIN for each in positional):
        return [f"var known: Variant = {fetch}", f"return {result}"]
    lookup = "".join(f".get({key}, _NONE)" for key in keys[:-1]) + f".get({keys[-1]})"
    return [
        "var known: Variant",
        f"if OS.get_thread_caller_id() == _main_thread{' and not options' * any(options)}:",
        f"\tknown = _{call.__name__}_results{lookup}",
        "if known == null:",
        f"\tknown = {fetch}",
        f"return {result}",
    ]


def _type(parameter: Parameter) -> str:
    """An int is declared as a float: GDScript would truncate 0.9, which the core must refuse."""
    kind = type_of(parameter.annotation).partition("[")[0]
    if kind != "String" and without_none(parameter.annotation) is not parameter.annotation:
        return "Variant"
    return "float" if kind == "int" else kind


def _declared(parameter: Parameter) -> str:
    kind, default = _type(parameter), parameter.default
    if default is parameter.empty:
        return f"{parameter.name}: {kind}"
    value = literal("" if default is None and kind == "String" else default)
    return f"{parameter.name}: {kind} = {'PLAYER' if default == PLAYER else value}"


def _is_optional_text(parameter: Parameter) -> bool:
    hint = parameter.annotation
    return _type(parameter) == "String" and without_none(hint) is not hint


def _argument(parameter: Parameter) -> str:
    return f"_or_null({parameter.name})" if _is_optional_text(parameter) else parameter.name


def none_in_docs(call: api.Call) -> str:
    """What GDScript has where the call's docstring says None."""
    if any(map(_is_optional_text, api.parameters_of(call)[0])):
        return '""'
    gives = get_type_hints(call)["return"]
    return none_of(gives) if without_none(gives) is not gives else "null"


def _docs(call: api.Call) -> str:
    positional, options = api.parameters_of(call)
    prose, meanings = api.docs_of(call)
    names = [each.name for each in positional] + ["options"]
    named = [f"`{each.name}`" for each in options if each.kind is each.KEYWORD_ONLY]
    paragraphs = [prose + (f" The `options` are: {', '.join(named)}." if named else "")]
    paragraphs += [f"\n`{name}`: {meaning}" for name, meaning in meanings.items()]
    return "".join(doc_comment(text, names, none_in_docs(call)) for text in paragraphs)
