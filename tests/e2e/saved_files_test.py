"""A scenario, a damage table and a script, as editors and spreadsheets save them."""

import unittest
from collections.abc import Callable

from geometry import Gltf, obj, yard
from workbench import Workbench

FILES = {
    "a.yaml": """\
# Café
level: maps/yard.obj
damage_table: a.csv
script: a.lua
factions: {red: {hostile_to: [blue]}, blue: {}}
spawns:
  - {name: Zoë, faction: red, at: [9, 0, 4], facing: 180}
  - name: target
    faction: blue
    at: [9, 0, -4]
""",
    "a.csv": "class,assault-rifle-b,pistol-semi-a\nlight-class,7,34\nmedium-class,5,\n",
    "a.lua": """\
-- Café
function on.start()
  set_health("Zoë", 61)
end
""",
}

EDITORS: dict[str, Callable[[str], bytes]] = {
    "UTF-8 with a mark": lambda text: text.replace("\n", "\r\n").encode("utf-8-sig"),
    "Notepad's Unicode": lambda text: text.replace("\n", "\r\n").encode("utf-16"),
    "big-endian": lambda text: ("\ufeff" + text).encode("utf-16-be"),
    "UTF-32": lambda text: text.encode("utf-32"),
    "a stray byte in a comment": lambda text: text.encode().replace("Café".encode(), b"Caf\xe9"),
    "old Mac": lambda text: text.replace("\n", "\r").encode(),
    "spaces and blank lines": lambda text: ("\n" + text.replace("\n", " \t\n\n")).encode(),
    "no last line end": lambda text: text.rstrip().encode(),
    "DOS end mark": lambda text: (text.replace("\n", "\r\n") + "\x1a").encode(),
}

SHEETS = [
    "sep=;\nDamage;;\n;;\nClass;Assault Rifle B;PISTOL-SEMI-A\n"
    "Light Class;7,0;34,00\nmedium-class;5;\n;;\n",
    ',"class","assault-rifle-b",,"pistol-semi-a"\n,"light-class","7,0",,34.0\n,"medium-class",5,,\n',
    "class\tassault-rifle-b\tpistol-semi-a\nlight-class\t7.00E+00\t34\nmedium-class\t5\t\n",
]


class SavedFilesTest(Workbench):
    def setUp(self) -> None:
        super().setUp()
        self.write("maps/yard.obj", obj(yard()))

    def save(self, changed: dict[str, str | bytes]) -> str:
        for name, contents in (FILES | changed).items():
            self.write(name, contents)
        return "a.yaml"

    def hash(self, changed: dict[str, str | bytes]) -> str:
        return str(self.report("run", self.save(changed), "--seconds=4")["hash"])

    def test_the_hash_is_the_same_however_they_were_saved(self) -> None:
        plain = self.hash({})
        for editor, save in EDITORS.items():
            self.assertEqual(
                self.hash({name: save(text) for name, text in FILES.items()}), plain, editor
            )
        for sheet in SHEETS:
            self.assertEqual(self.hash({"a.csv": sheet}), plain, sheet)
        self.assertEqual(self.hash({"a.yaml": FILES["a.yaml"].replace("/", "\\")}), plain)

    def test_the_hash_follows_each_file(self) -> None:
        plain = self.hash({})
        for name, old, new in (
            ("a.yaml", "180", "170"),
            ("a.csv", "7", "8"),
            ("a.lua", "61", "62"),
        ):
            self.assertNotEqual(self.hash({name: FILES[name].replace(old, new)}), plain, name)

    def test_a_table_may_begin_with_an_empty_cell_or_a_title_in_any_code_page(self) -> None:
        plain = self.hash({"a.csv": "class,assault-rifle-b\nlight-class,7\n"})
        tabs = "\tassault-rifle-b\r\nlight-class\t7\r\n"
        titled = "Урон\n# Правка\nclass,assault-rifle-b,Note\nlight-class,7,меньше\n"
        for sheet in (tabs.encode("utf-16"), tabs.encode(), titled.encode("cp1251")):
            self.assertEqual(self.hash({"a.csv": sheet}), plain, sheet)

    def test_a_script_may_have_any_bytes_in_its_comments(self) -> None:
        comments = "--[==[ Zażółć\n ]] gęślą ]==] local a = '--' -- jaźń\n".encode("cp1250")
        self.assertEqual(self.hash({"a.lua": comments + FILES["a.lua"].encode()}), self.hash({}))

    def test_a_name_or_a_value_that_is_not_utf_8_is_refused_with_its_line(self) -> None:
        yard_obj = obj(yard())
        for name, text, encoding, line in (
            ("a.yaml", FILES["a.yaml"], "cp1252", 7),
            ("a.yaml", "level: range\nzones:\n  плац: {at: [9, 0, 0]}", "cp1251", 3),
            ("a.yaml", "# Café\nlevel: >\n  maps/\n  é.obj", "cp1252", 4),
            ("a.yaml", FILES["a.yaml"], "utf-16-le", 1),
            ("a.lua", FILES["a.lua"], "cp1252", 3),
            ("a.lua", "-- ż\nlocal a = '-- ż'", "cp1250", 2),
            ("a.lua", "local a = [[\n-- ż]]", "cp1250", 2),
            ("a.lua", FILES["a.lua"], "utf-16-le", 1),
            ("a.csv", FILES["a.csv"] + "léger,1,2", "cp1252", 4),
            ("a.csv", FILES["a.csv"].replace("34", "34\u00a0"), "cp1252", 2),
            ("a.csv", FILES["a.csv"].replace("semi", "sémi"), "cp1252", 1),
            ("maps/yard.obj", "# Café\no Café\n" + yard_obj, "cp1252", 2),
            ("maps/yard.obj", "# Café\n\u00a0v 0 0 0\n" + yard_obj, "cp1252", 2),
            ("maps/yard.obj", yard_obj, "utf-16-le", 2),
        ):
            self.write("maps/yard.obj", yard_obj)
            error = self.error("check", self.save({name: text.encode(encoding)}))
            self.assertRegex(error, f"{name}:{line}: .*as UTF-8", text)

    def test_the_files_of_a_server_are_decoded_alike(self) -> None:
        for flag, text in (
            ("--tokens", "# Café\ndirector sésame-sésame-sésame"),
            ("--config", "# Café\nrecord: café.rec"),
        ):
            self.write("file", text.encode("cp1252"))
            self.assertRegex(self.error("serve", flag, "file"), "file:2: .*as UTF-8")

    def test_a_gltf_file_is_decoded_alike(self) -> None:
        gltf = Gltf()
        gltf.node("NAME", mesh=gltf.mesh(yard()))
        text = gltf.text(asset={"version": "2.0", "copyright": "CREDIT"}).encode()
        self.write(
            "a.gltf", text.replace(b"CREDIT", b"\xa9 \xe9").replace(b"NAME", "\ufffd".encode())
        )
        self.enfilade("bake", "a.gltf", "--dry-run")
        self.write("a.gltf", b"\n" + text.replace(b"NAME", b"Caf\xe9"))
        self.assertRegex(self.error("bake", "a.gltf"), "a.gltf: line 2: .*as UTF-8")

    def test_what_cannot_be_read_is_named(self) -> None:
        for name, contents, cause in (
            ("a.csv", b"PK\x03\x04\x14\0", "save the sheet as CSV"),
            ("a.csv", FILES["a.csv"].replace("34", "1.000"), "a.csv:2: .*thousands"),
            ("a.yaml", FILES["a.yaml"].replace("    at", "\tat"), "a.yaml:10: .*tab"),
            ("a.yaml", FILES["a.yaml"] + "script: a.lua\n", "a.yaml:11: .*repeated"),
            ("a.yaml", "{\\rtf1\\ansi level: a.obj}", "a.yaml: .*plain text"),
            ("a.lua", FILES["a.lua"].replace('"Zoë"', "\u201cZoë\u201d"), "a.lua:3: .*curly quote"),
            ("a.lua", FILES["a.lua"].replace("  set", "\u00a0 set"), "a.lua:3: .*no-break space"),
        ):
            self.assertRegex(self.error("check", self.save({name: contents})), cause)


if __name__ == "__main__":
    unittest.main()
