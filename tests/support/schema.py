"""The stored format as flat lines. `python -m tests.support.schema` rewrites the snapshot."""

from pathlib import Path

from msgspec import NODEFAULT, inspect, json

from bot.formats import chain
from bot.model.events import Entry
from bot.model.table import Table

SNAPSHOT = Path(__file__).parents[1] / "compat" / "schema.txt"
_BOUNDS = ("ge", "le", "min_length", "max_length")


def described():
    """No line names a class, so renaming or moving one changes nothing here."""
    seen = {}
    lines = [*_lines("table", inspect.type_info(Table), seen), *_lines("entry", inspect.type_info(Entry), seen)]
    return "\n".join([f"format {chain.current()}", *lines]) + "\n"


def _lines(path, shape, seen, default=""):
    bounds = "".join(f" {name}={value}" for name in _BOUNDS if (value := getattr(shape, name, None)) is not None)
    match shape:
        case inspect.Metadata():
            yield from _lines(path, shape.type, seen, default)
        case inspect.UnionType():
            for member in sorted(shape.types, key=lambda each: (type(each).__name__, getattr(each, "tag", "") or "")):
                yield from _lines(path, member, seen, default)
        case inspect.StructType():
            path += f"<{shape.tag_field}={shape.tag}>" if shape.tag else ""
            if shape.cls in seen:
                yield f"{path}: as {seen[shape.cls]}{default}"
                return
            seen[shape.cls] = path
            yield f"{path}: object{default}"
            for field in sorted(shape.fields, key=lambda each: each.encode_name):
                given = "" if field.default is NODEFAULT else f" = {json.encode(field.default).decode()}"
                yield from _lines(f"{path}.{field.encode_name}", field.type, seen, given)
        case inspect.VarTupleType():
            yield f"{path}: list{bounds}{default}"
            yield from _lines(f"{path}[]", shape.item_type, seen)
        case inspect.TupleType():
            for index, item in enumerate(shape.item_types):
                yield from _lines(f"{path}[{index}]", item, seen)
        case inspect.EnumType():
            yield f"{path}: {'|'.join(sorted(member.value for member in shape.cls))}{default}"
        case inspect.LiteralType():
            yield f"{path}: {'|'.join(sorted(map(str, shape.values)))}{default}"
        case inspect.IntType() | inspect.StrType() | inspect.BoolType() | inspect.NoneType():
            yield f"{path}: {type(shape).__name__.removesuffix('Type').lower()}{bounds}{default}"
        case _:
            raise TypeError(f"{path} has a type that the snapshot cannot describe")


if __name__ == "__main__":
    SNAPSHOT.write_text(described(), encoding="utf-8")
