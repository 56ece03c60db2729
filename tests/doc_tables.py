"""Writes the manual's generated tables from the code's declarations: python -m tests.doc_tables"""

import inspect
import re
from functools import cache
from hashlib import shake_256
from itertools import groupby

import msgspec

from rummy import PACK, format_cards
from rummy.display.rulebook import settings_of
from rummy.model import chance
from rummy.model.options import format_value
from rummy.plugins.hookspecs import RegistrationHooks
from rummy_plugins import gin, melding
from rummy_plugins.games import canasta, register_games
from rummy_plugins.games.basic import Basic
from rummy_plugins.games.canasta import Canasta
from rummy_plugins.games.contract import ContractRummy
from rummy_plugins.games.indian import Indian
from rummy_plugins.games.manipulation import Manipulation
from rummy_plugins.games.rummy500 import Rummy500
from rummy_plugins.gin.variants import register_variants
from rummy_plugins.melding.rulebook.book import RULES
from tests.api_reference import reference
from tests.support import ROOT

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]
MOST_LISTED = 4
LONGEST_NOTE = 260


def table(heading, rows):
    return "\n".join(f"| {' | '.join(row)} |" for row in (heading, ["---"] * len(heading), *rows))


def code(words):
    return ", ".join(f"`{word}`" for word in words)


def option_table(options, with_defaults=True):
    def meaning(option):
        if option.is_text:
            return f"{option.says.removesuffix(': {}.')}. Write it as in `{option.example}`."
        if isinstance(option.says, str):
            zero = f"<br>`0`: {option.zero}" if option.zero and option.limits[0] == 0 else ""
            least, most = option.limits
            if least == 0 and option.zero:
                least = 1
            return f"{option.sentence('N')} N is a number from {least} to {most}.{zero}"
        says = list(option.says.items())
        lines = [f"`{format_value(value)}`: {words}" for value, words in says[:MOST_LISTED]]
        if len(says) > MOST_LISTED:
            lines.append(f"And so on, to `{says[-1][0]}`.")
        if getattr(option, "example", ""):
            lines.append(f"A list, such as `{option.example}`: {option.sentence(option.example)}")
        return "<br>".join(lines)

    rows = [
        (code([each.name]), code([format_value(each.default)]), meaning(each)) for each in options
    ]
    if with_defaults:
        return table(("Option", "Default", "Meaning"), rows)
    return table(("Option", "Meaning"), [(name, words) for name, _, words in rows])


def rulebook_tables():
    by_subject = groupby(RULES.values(), key=lambda rule: rule.subject)
    return "\n\n".join(
        f"### {subject}\n\n{option_table(list(rules), False)}" for subject, rules in by_subject
    )


def hook_table(specs):
    def row(name, hook):
        arguments = ", ".join(list(inspect.signature(hook).parameters)[1:])
        return f"`{name}({arguments})`", " ".join(hook.__doc__.split())

    return table(("Hook", "Job"), [row(*item) for item in vars(specs).items() if item[0][0] != "_"])


def type_table(module, names):
    """A type whose docstring is a list, or too long for a cell, is described below the table."""
    rows, below = [], []
    for name in names.split():
        kind = getattr(module, name)
        text = inspect.cleandoc(kind.__doc__ or "")
        note = " ".join(text.split())
        if len(note) > LONGEST_NOTE or "\n- " in text:
            below.append(f"**`{name}`.** {text}")
            note = "See below."
        rows.append((code([name]), code(f.name for f in msgspec.structs.fields(kind)), note))
    return "\n\n".join([table(("Type", "Fields", "Notes"), rows), *below])


def shown(path):
    return f"```text\n{path.read_text(encoding='utf-8')}```"


def worked_shuffle():
    secret = chance.new_secret(1)
    key = chance.deal_key(secret, ["luck"])
    deck = chance.shuffle(PACK, key, 1)
    values = {
        "secret": secret.hex(),
        "commitment": chance.commitment(secret),
        "deal key": key.hex(),
        "first dealer of two": chance.draw_lot(key, 2),
        "tickets of Ac and 2c in hand 1": shake_256(key + b"hand 1").digest(16).hex(" ", 8),
        "seat 1": format_cards(deck[:10]),
        "seat 2": format_cards(deck[10:20]),
        "upcard": deck[20],
    }
    return table(("Step", "Value"), [(name, code([value])) for name, value in values.items()])


@cache
def tables():
    variants = register_variants()
    rows = [(code([each.name]), each.summary, code(settings_of(each))) for each in variants]
    games = [gin.Gin, Basic, Rummy500, Canasta, Indian, ContractRummy, Manipulation]
    return {
        **{f"{game.name}-moves": f"```text\n{game.move_help}\n```" for game in games},
        **{f"{game.name}-options": option_table(game.options) for game in games},
        "gin-variants": table(("Variant", "Rule", "Sets"), rows),
        "gin-variant-options": "\n\n".join(
            f"With `{each.name}`:\n\n{option_table(each.all_options(2))}"
            for each in variants
            if each.all_options(2)
        ),
        **{f"{path.stem}-file": shown(path) for path in register_games()},
        "rulebook": rulebook_tables(),
        "gin-hooks": hook_table(gin.Gin.hooks),
        "gin-types": type_table(
            gin, "Deal Seating Opening Showdown Knocked Showed Win Sheet Column Bonus"
        ),
        "melding-hooks": hook_table(melding.MeldingHooks),
        "canasta-hooks": f"{hook_table(Canasta.hooks)}\n\n{type_table(canasta, 'Terms')}",
        "melding-types": type_table(melding, "MeldRules Meld Opening Ending Counted"),
        "melding-events": type_table(
            melding,
            "Drew Took Laid Retrieved Discarded Passed Offered TurnBegan Left SetAside TurnedOver "
            "Made Stopped Showed Tallied",
        ),
        "registration-hooks": hook_table(RegistrationHooks),
        "reference": reference(),
        "worked-shuffle": worked_shuffle(),
    }


def regenerated(text):
    made = tables()
    return re.sub(
        r"(<!-- generated: (\S+) -->\n).*?(<!-- end -->)",
        lambda found: f"{found[1]}{made[found[2]]}\n{found[3]}",
        text,
        flags=re.DOTALL,
    )


if __name__ == "__main__":
    for page in PAGES:
        page.write_text(regenerated(page.read_text(encoding="utf-8")), encoding="utf-8")
