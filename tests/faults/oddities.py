"""Values that nobody meant, and values that a JSON schema does mean."""

import copy
import json
from dataclasses import dataclass


@dataclass(frozen=True)
class Raw:
    """JSON as it is written, for what `json.dumps` will not write."""

    text: str


def nested(depth):
    return Raw("[" * depth + "]" * depth)


# fmt: off
ODD_TEXT = [
    "", " ", "\0", "a\0b", "\ud800", "x\udfffy", "\udcff", "\ufeff", "\u202eabc", "\r\nX-Odd: 1",
    "-1", "0", "-0", "+1", "1", "2", "7", "13", "99", "100", "1000", "1.5", "1,5", "1_0", "0x10",
    "2147483648", "9223372036854775807", "9223372036854775808", "-9223372036854775809",
    "9" * 40, "9" * 400, "9" * 5000, "1e400", "1e308", "-1e308", "1e-320", "nan", "inf", "-inf",
    "\ufb2c" * 60, "\ufb2c" * 200,  # Each of these is three characters once it is normalised.
    "²", "٣", "１２", "①", "½", "一", "İß", "🚀" * 70, "x" * 61, "x" * 201, "x" * 5000,
    "nan,nan", "inf,0", "1e308,1e308", "0,0", "1,2,3", ",", "1:2", ":", "u1:", "u1,u1", "u1:²",
    "9" * 30 + "_0", "0_" + "9" * 30, "1_²", "P²", "P" + "9" * 5000, "P1e9 nan", "S0 0",
    "null", "true", "None", "[]", "{}", '"', "'", "\\", "%", "%s", "%zz", "{0}", "{{7*7}}", "<b>",
    ".", "..", "/", "a/b", "a.b.c", "*", "(", "[", "__class__", "model_config", "self", "name",
]
ODD_JSON = [
    None, True, False, -1, 0, 1, 13, 100, 1000, 0.5, -0.0, 2**31, 2**63, -(2**63) - 1, 10**30,
    10**400, 1e308, -1e308, 5e-324, float("nan"), float("inf"), float("-inf"), Raw("1e999"),
    Raw("9" * 5000), [], {}, [[]], [None], [""], [{}], [0] * 2000, ["\ud800"], [10**30], [-1],
    [float("nan")] * 2, {"": ""}, {"\ud800": 1}, {"\0": "\0"}, {"x": float("nan"), "y": 1e308},
    nested(150), nested(300), nested(900), nested(50_000), Raw('{"a":' * 900 + "1" + "}" * 900),
]
WORST_TEXT = [
    "", "a\0b", "\ud800", "-1", "0", "99", "9223372036854775808", "9" * 400, "9" * 5000, "1e400",
    "nan", "²", "٣", "nan,nan", "1e308,1e308", "9" * 30 + "_0", ":", "{0}", "x" * 201, "__class__",
]
WORST_JSON = [
    None, True, -1, 0, 99, 2**63, 10**400, 1e308, 5e-324, float("nan"), "", "a\0b", "\ud800", "nan",
    "²", "9" * 5000, "\ufb2c" * 200, [], {}, ["\ud800"], {"\ud800": 1}, nested(900),
]
ODD_TYPES = [
    "", "text/plain", "application/json", "application/json; charset=utf-16", "application/xml",
    "application/x-www-form-urlencoded", "application/x-www-form-urlencoded; charset=nonsense",
    "multipart/form-data", "multipart/form-data; boundary=", "multipart/form-data; boundary=edge",
    "multipart/form-data; boundary=edge; charset=nonsense", "a/b/c", ";;;", "\xff/\xfe",
    *(f"multipart/form-data; boundary=edge; charset={name}"
      for name in ("utf-7", "utf-16", "unicode_escape", "idna", "punycode", "hex", "undefined")),
    "multipart/form-data; boundary=" + "e" * 5000, "multipart/form-data; boundary*=x''%ff",
]
# fmt: on


def odd(random):
    return random.choice(random.choice([ODD_TEXT, ODD_JSON]))


def written(value):
    raws = []

    def stand_in(raw):
        raws.append(raw.text)
        return f"@raw{len(raws) - 1}@"

    text = json.dumps(value, default=stand_in)
    for number, raw in enumerate(raws):
        text = text.replace(f'"@raw{number}@"', raw)
    return text


def _places(value):
    keys = value if isinstance(value, dict) else range(len(value)) if type(value) is list else ()
    for key in keys:
        yield value, key
        yield from _places(value[key])


def each_spoiled(value):
    """For each place in some JSON: its name, and copies with each of the worst values there."""

    def at(number):
        for worst in WORST_JSON:
            holder, key = list(_places(top := copy.deepcopy(value)))[number]
            holder[key] = worst
            yield top

    for number, (holder, key) in enumerate(_places(value)):
        yield key if isinstance(holder, dict) else f"in {number}", at(number)


def spoiled(value, random):
    """The same JSON, with one thing in it odd, missing, repeated or oddly named."""
    top = [copy.deepcopy(value)]
    places = [(holder, key) for holder, key in _places(top) if key != "type"]
    holder, key = random.choice(places[1:] if places[1:] and random.random() < 0.95 else places)
    how = random.random()
    if how < 0.8 or holder is top:
        holder[key] = odd(random)
    elif how < 0.88:
        del holder[key]
    elif isinstance(holder, dict):
        holder[random.choice(ODD_TEXT)] = holder.pop(key)
    else:
        holder += [holder[key]] * random.choice([1, 40])
    return top[0]


def spoiled_text(text, random):
    """All of it is odd, or one piece of it, as in `u1:3` or `add ships cutter`."""
    if text[:1] == "{" and random.random() < 0.9:
        try:
            return written(spoiled(json.loads(text), random))
        except (ValueError, RecursionError):
            pass
    marks = [mark for mark in ",:. _/" if mark in text]
    if not marks or random.random() < 0.4:
        return random.choice(ODD_TEXT)
    pieces = text.split(mark := random.choice(marks))
    pieces[random.randrange(len(pieces))] = random.choice(ODD_TEXT)
    return mark.join(pieces)


def spoiled_bytes(data, random):
    at = random.randrange(len(data) + 1)
    return random.choice(
        [
            b"",
            data[:at],
            data[:at] + random.choice([b"\xff", b"\0", b"\xed\xa0\x80", b"%", b"\r\n"]) + data[at:],
            data * 2,
            data.decode("latin-1").encode("utf-16"),
            random.randbytes(200),
        ]
    )


def meant(schema, root, likely, random, name=""):
    """A value that fits a schema. `likely` has values that mean something, by a field's name."""

    def inner(part, name=name):
        return meant(part, root, likely, random, name)

    if "$ref" in schema:
        found = root
        for step in schema["$ref"].split("/")[1:]:
            found = found[step]
        return inner(found)
    if either := schema.get("anyOf") or schema.get("oneOf"):
        return inner(random.choice([each for each in either if each.get("type") != "null"]))
    if "const" in schema or "enum" in schema:
        return random.choice(schema.get("enum") or [schema["const"]])
    match schema.get("type"):
        case "object" if "properties" in schema:
            fields, required = schema["properties"], {"type", *schema.get("required", ())}
            given = (n for n in fields if n in required or random.random() < 2 / len(fields))
            return {each: inner(fields[each], each) for each in given}
        case "object":
            values = schema.get("additionalProperties")
            key = inner({"type": "string"})
            return {key: inner(values if isinstance(values, dict) else {}, key)}
        case "array":
            parts = schema.get("prefixItems") or [schema.get("items", {})] * random.randint(1, 2)
            return [inner(part) for part in parts]
        case "boolean":
            return random.random() < 0.5
        case "integer" | "number":
            ends = [schema[end] for end in ("minimum", "maximum", "ge", "le") if end in schema]
            return int(random.choice([0, 1, 1, 2, 3, 5, *ends]))
    return random.choice(likely.get(name) or likely[""])
