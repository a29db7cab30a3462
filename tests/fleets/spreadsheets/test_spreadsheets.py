import csv
import io
import re

import openpyxl
import pytest

from tests.fleets.ship_files import SQUADRON, read, refusal, sample, ships


def rows_of(text):
    return list(csv.reader(io.StringIO(text)))


def saved(rows, delimiter=",", **options):
    csv.writer(text := io.StringIO(), delimiter=delimiter, **options).writerows(rows)
    return text.getvalue()


def workbook(*sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for number, rows in enumerate(sheets, 1):
        sheet = book.create_sheet(f"Side {number}")
        for row in rows:
            sheet.append([float(c) if re.fullmatch(r"-?[\d.]+", c) else c or None for c in row])
    book.save(data := io.BytesIO())
    return data.getvalue()


def numbers(rows, spell):
    return [[spell(c) if re.fullmatch(r"-?\d+", c) else c for c in row] for row in rows]


def repeated(rows):
    filled = []
    for row in rows:
        filled.append(row if row[0] else filled[-1][:14] + row[14:])
    return filled


def renamed(rows):
    names = {"Target Number": "TN", "Hull Points": "h.p.", "Range": "Range (in)", "Ship": "Name"}
    titles = [names.get(c, c.replace("Armor", "Armour").replace(" ", "_")).upper() for c in rows[0]]
    return [[f" {title} " for title in titles], *rows[1:]]


def inches(rows):
    return [rows[0], *([*r[:17], r[17] and r[17] + '"', *r[18:]] for r in rows[1:])]


FORMS = {
    "semicolons": lambda rows: saved(rows, ";"),
    "tabs": lambda rows: saved(rows, "\t"),
    "all quoted": lambda rows: saved(rows, quoting=csv.QUOTE_ALL),
    "a mark": lambda rows: saved(rows).encode("utf-8-sig"),
    "UTF-16": lambda rows: saved(rows, "\t").encode("utf-16"),
    "UTF-16 with no mark": lambda rows: saved(rows).encode("utf-16-be"),
    "Windows-1252": lambda rows: saved(rows).encode("cp1252"),
    "old Mac line ends": lambda rows: saved(rows, lineterminator="\r"),
    "no last line end": lambda rows: saved(rows).rstrip(),
    "a title": lambda rows: saved([["Ships, wings, and points"], [], *rows], ";"),
    "a title in brackets": lambda rows: saved([["[Draft] My ships"], *rows]),
    "empty rows and columns": lambda rows: saved(r for row in rows for r in (["", *row, ""], [])),
    "columns reversed": lambda rows: saved(row[::-1] for row in rows),
    "extra columns": lambda rows: saved(
        [[*rows[0], "Type", "Notes"], *([*r, "Cruiser", "a\nb"] for r in rows[1:])]
    ),
    "other headers": lambda rows: saved(renamed(rows)),
    "own columns repeated": lambda rows: saved(repeated(rows)),
    "sorted by weapon": lambda rows: saved(
        [
            *(r := repeated(rows))[:2],
            *(x for x in r[2:] if x[0] != r[1][0]),
            *(x for x in r[2:] if x[0] == r[1][0]),
        ]
    ),
    "signs": lambda rows: saved(numbers(rows, lambda n: f"{int(n):+}".replace("-", "−"))),
    "decimals": lambda rows: saved(numbers(rows, lambda n: f"{n}.0")),
    "decimal commas": lambda rows: saved(numbers(rows, lambda n: f"{n},0"), ";").replace(
        ".5", ",5"
    ),
    "thousands": lambda rows: saved(numbers(rows, lambda n: f"{int(n):,}")),
    "inches": lambda rows: saved(inches(rows)),
    "bare inch marks": lambda rows: "\n".join(map(",".join, inches(rows))),
    "dashes": lambda rows: saved([row[:1] + [c or "-" for c in row[1:]] for row in rows]),
    "in a fence": lambda rows: f"```csv\n{saved(rows)}```\n",
    "a total": lambda rows: saved([*rows, ["Total", *[""] * 12, "1280"]]),
    "XLSX": lambda rows: workbook([["Read me"]], [["My ships"], [], *rows]),
}


def test_the_clean_file():
    ship, station, wing = (entry.design for entry, _ in read(SQUADRON).ships)
    assert (ship.design, ship.target_number, ship.points, ship.marines) == ("Écuyer", 5, 1140, 6)
    assert (ship.armor_fore, ship.armor_side, ship.armor_aft, ship.threshold) == (9, 8, 6, 3)
    assert (ship.hull_points, ship.thrust, ship.turning_cost, ship.turning_distance) == (
        8,
        6,
        2,
        2.5,
    )
    gun, bay = ship.weapons.values()
    assert (gun.count, gun.battery, gun.arcs, gun.range) == (2, True, ("fore",), 20)
    assert (gun.accuracy, gun.power, gun.damage, gun.is_launcher) == (-1, 4, 2, False)
    assert (bay.missiles, bay.speed, bay.salvos, bay.salvo_target) == (4, 12, 2, 8)
    assert (station.kind, station.weapons) == ("station", {})
    assert (wing.kind, wing.hull_points, wing.armor_fore) == ("wing", 5, 2)
    assert [each["warnings"] for each in ships(SQUADRON)] == [[], [], []]


@pytest.mark.parametrize("form", FORMS)
def test_an_ordinary_file_gives_the_same_ships_as_the_clean_one(form):
    assert ships(FORMS[form](rows_of(SQUADRON))) == ships(SQUADRON)


def test_so_does_the_sample_in_every_form():
    clean = ships(data := sample("terra-ships.csv"))
    assert [(s["name"], s["points"], s["hull_points"], len(s["weapons"])) for s in clean] == [
        ("Bastión", 210, 10, 3),
        ("Kestrel", 70, 4, 2),
        ("Old Mule", 35, 6, 0),
        ("Lancer Flight", 45, 3, 1),
    ]
    assert [
        name for name, form in FORMS.items() if ships(form(rows_of(data.decode()))) != clean
    ] == []


def test_the_battery_and_salvo_target_columns():
    extras = (["Battery", "Salvo Target"], ["No", ""], ["", "6"])
    (ship,) = ships(saved(row + more for row, more in zip(rows_of(SQUADRON), extras, strict=False)))
    assert [(gun["battery"], gun["salvo_target"]) for gun in ship["weapons"]] == [
        (False, 8),
        (True, 6),
    ]


def test_each_sheet_of_a_workbook_is_a_fleet():
    rows = rows_of(SQUADRON)
    documents = read(workbook(rows[:3], rows[:1] + rows[3:])).documents
    assert [(document.name, len(document.ships)) for document in documents] == [
        ("Side 1", 1),
        ("Side 2", 2),
    ]


def test_what_is_left_out_is_said():
    parsed = read("Ship,TN,Armor,HP,Paint\nMoth,7,5,3,red\n")
    assert parsed.remarks == ["These columns were passed over: “Paint”."]
    assert "It has no Armor Side, and takes its Armor Fore." in parsed.ships[0][1]


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        (",8,3,6,", ",eight,3,6,", "Row 2, column Hull Points: “eight” is not a number."),
        (
            ",8,3,6,",
            ",1000000000,3,6,",
            "Row 2, column Hull Points: it must be 99 or less, not 1000000000.",
        ),
        (",8,3,6,", ",8.5,3,6,", "Row 2, column Hull Points: it must be a whole number, not 8.5."),
        (",8,3,6,", ",,3,6,", "Row 2, column Hull Points: it is empty, and Écuyer needs one."),
        (",4,12,2", ",4,-12,2", "Row 3, column Speed: it must be 0 or more, not -12."),
        ("port starboard", "up", "Row 3, column Arcs: “up” is not “all”, or some of fore"),
        ("station", "moon", "Row 4, column Kind: “moon” is not ship, station or wing."),
        ("1140", "1.000", "Row 2, column Points: 1.000 could be 1 or 1000."),
        ("Lantern", "Écuyer", "Row 4, column Kind: “station”, but row 2 has “ship” for Écuyer."),
        ("Écuyer", "", "Row 2, column Ship: it is empty, and there is no ship above it."),
        ("Missile bay", "", "Row 3, column Weapon: there is no name for the weapon"),
        ("Lantern", '"Lantern', "Row 4: a quotation mark is never closed."),
        (",4,12,2", ",4,12,2,9", "Row 3: 9 is beyond the last column."),
        ("Threshold", "Thrust", "Row 1: there are two Thrust columns."),
        ("Target Number", "Size", "Row 2, column Target Number: there is no such column"),
    ],
)
def test_what_cannot_be_read_is_refused_with_its_row_column_and_value(old, new, message):
    assert refusal(SQUADRON.replace(old, new, 1)).startswith(message)


def test_a_formula_that_was_never_worked_out_is_not_taken_for_an_empty_cell():
    book = workbook(rows_of(SQUADRON.replace("1140", "=2*570")))
    assert refusal(book).startswith(
        "Sheet “Side 1”, row 2, column Points: its formula has no result"
    )


@pytest.mark.parametrize(
    ("ours", "theirs"),
    [
        ("Arcs", "Fire Arcs"),
        ("Arcs", "Weapon arcs"),
        ("Damage", "Damage per hit"),
        ("Damage", "Dmg/Hit"),
        ("Marines", "Marine Pts"),
        ("Marines", "No. of marines"),
        ("Missiles", "Missiles per salvo"),
        ("Accuracy", "Accuracy Bonus"),
        ("Range", "Max range (in)"),
    ],
)
def test_a_wordier_header_means_the_same(ours, theirs):
    assert ships(SQUADRON.replace(f",{ours},", f",{theirs},", 1)) == ships(SQUADRON)


def test_each_default_is_named():
    text = SQUADRON
    for column in ("Kind", "Marines", "Points", "Count", "Arcs", "Damage"):
        text = text.replace(f",{column},", ",Other,", 1)
    assert ships(text)[0]["warnings"][:6] == [
        "It has no Kind, and is taken for a ship.",
        "It has no Marines, and takes 0.",
        "It has no Points, and takes 0.",
        "Railgun has no Count, and takes 1.",
        "Railgun has no Damage, and takes 1.",
        "Railgun has no Arcs, and fires all round.",
    ]


def test_a_wings_marines_are_left_out():
    wing = ships(SQUADRON.replace("12,,,,5", "12,,,3,5"))[2]
    assert wing["marines"] == 0
    assert wing["warnings"] == ["A wing has no Marines, so its 3 are left out."]


def test_no_sheet_is_dropped_without_a_word():
    rows = rows_of(SQUADRON)[:2]
    book = openpyxl.load_workbook(io.BytesIO(workbook([["Notes"]], *[rows] * 23)))
    book["Side 2"].sheet_state = "hidden"
    book.save(data := io.BytesIO())
    parsed = read(data.getvalue())
    assert [each.name for each in parsed.documents] == [f"Side {n}" for n in range(3, 25)]
    assert parsed.remarks == [
        "Sheet “Side 1” was passed over, as it has no header with a Ship column.",
        "Sheet “Side 2” was passed over, as it is hidden.",
    ]
    assert refusal(workbook(*[[]] * 201)) == "That workbook has 201 sheets, and the most is 200."


@pytest.mark.parametrize("above", ["", "," * 23 + "\n"], ids=["header first", "empty row first"])
@pytest.mark.parametrize("encoding", ["cp1252", "utf-8", "utf-16", "utf-16-le", "utf-16-be"])
def test_the_first_odd_letter_may_come_late(encoding, above):
    plain = "".join(f"Moth {n},ship,5,9,8,6,8\n" for n in range(250))
    opening = above + SQUADRON.replace("É", "E") + plain
    for name in ("Bastión", "São João", "Bastióne" if encoding == "cp1252" else "Łódź"):
        assert read(f"{opening}{name},ship,5,9,8,6,8\n".encode(encoding)).ships[-1][0].name == name


def test_the_preview_shows_every_figure_and_owns_up_to_what_it_passed_over(client):
    text = SQUADRON.replace("Salvos\n", "Salvos,Paint,Hull Lost\n").replace(",2,,,\n", ",2,,,,,3\n")
    page = client.post("/shipyard/fleet-file", data={"pasted": text}).text
    assert "Everything was understood" not in page
    assert "Damaged: hull lost 3" in page
    assert "2 × Railgun: fore, 20″, Accuracy −1, Power 4, Damage 2" in page
    assert "port starboard, 2 salvos of 4 missiles, speed 12″, Target Number 8, Power 3" in page
    assert all(f">{each}<" in page for each in ("Threshold 3", "Turning Distance 2.5″", "Station"))


def test_a_file_does_not_win_over_pasted_ships_unasked(client):
    sent = {
        "data": {"pasted": "Ship,TN,Armor,HP\nMoth,7,5,3"},
        "files": {"file": SQUADRON.encode()},
    }
    answer = client.post("/shipyard/fleet-file", **sent)
    assert answer.status_code == 422
    assert "both a file and pasted text" in answer.text
    assert "Moth,7,5,3" in answer.text
