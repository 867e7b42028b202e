"""The suites on real XML in which no record repeats: the software lists (CC0) of Debian's mame-data, under one root."""
import shutil
import subprocess
from functools import cache

from measure import CELL_HEADINGS, Entry, check, race
from programs import HERE, on_one_core
from report import Table, ratio

MAP = HERE / "maps/roms.toml"
COLUMNS = ("rom:6 List=softwarelist@name:2 Software=software@name:3 Title=description:4 Year=year:4 Publisher=publisher:4 "
           "Part=part@name:4 Rom=rom@name:6 Size=rom@size:6 Crc=rom@crc:6 Sha1=rom@sha1:6")
# ending: how the file is made, and the fastest unpacker that Debian has
PACKED = {
    "gz": ("gzip -k roms.xml", "igzip -dc"),
    "zst": ("zstd -q roms.xml", "zstd -dc"),
    "bz2": ("lbzip2 -k roms.xml", "lbzip2 -dc"),
    "xz": ("xz -k -2 -T2 roms.xml", "xz -dc -T0"),
    "7z": ("7z a -mx=3 -bso0 roms.xml.7z roms.xml", "7z e -so"),
}


@cache
def roms(programs):
    """Returns the file, and the hand-written converter's run on it, whose rows are the right ones."""
    if not programs.quickxml:
        raise SystemExit("the real file's rows are checked against quick-xml's")
    fetch = "apt-get download -qq mame-data 2>/dev/null && dpkg-deb -x mame-data_*.deb mame-data"
    subprocess.run(fetch, shell=True, cwd=programs.work, check=True)
    lists = [file.read_bytes() for file in sorted(programs.work.glob("mame-data/**/hash/*.xml"))]
    path = programs.work / "roms.xml"
    path.write_bytes(b"<softwarelists>\n" + b"".join(text[text.index(b"<softwarelist "):] for text in lists) + b"</softwarelists>\n")
    rust = Entry("Rust on quick-xml", programs.quickxml(COLUMNS, path), path.stat().st_size)
    check(rust)
    return path, rust


def real(programs, options):
    """a real file beside the hand-written converters"""
    path, rust = roms(programs)
    command = programs.convert(MAP, "--raw", path)
    commands = {"xmlrows, all cores": command, "xmlrows, one core": on_one_core(command)}
    if programs.pugixml:
        commands["C++ on pugixml"] = programs.pugixml("roms", path)
    table = Table("A real file", ["program"], CELL_HEADINGS + ["against quick-xml"])
    entries = [Entry(name, command, rust.size, rust.digest) for name, command in commands.items()]
    for entry in race([*entries, rust], options.runs):
        table.row(entry.name, *entry.cells(), ratio(entry, rust))


def packed(programs, options):
    """the real file compressed, beside the best unpacker piped into quick-xml"""
    path, rust = roms(programs)
    table = Table("Compressed", ["format", "unpacker"], CELL_HEADINGS + ["against the pipe"])
    for ending in options.chosen(PACKED):
        pack, unpack = PACKED[ending]
        if not shutil.which(unpack.split()[0]):
            programs.skipped.append(unpack.split()[0])
            continue
        subprocess.run(pack, shell=True, cwd=programs.work, check=True)
        file = f"{path}.{ending}"
        pipe = ["sh", "-c", f'{unpack} "$0" | "$@"', file, *programs.quickxml(COLUMNS, "/dev/stdin")]
        ours, theirs = race([Entry(ending, programs.convert(MAP, "--raw", file), rust.size, rust.digest),
                             Entry(unpack, pipe, rust.size, rust.digest)], options.runs)
        table.row(f"`.{ending}`", f"`{unpack}`", *ours.cells(), ratio(ours, theirs))


def outputs(programs, options):
    """the real file to each format, and with no map, beside CSV"""
    path, rust = roms(programs)
    endings = ["csv", *options.chosen(["jsonl", "parquet", "csv.zst", "csv.gz", "xlsx"])]
    entries = [Entry(f"`.{ending}`", programs.convert(MAP, "-o", programs.work / f"out.{ending}", path), rust.size) for ending in endings]
    entries.append(Entry("no map, all tables", [programs.xmlrows, "convert", "-o", f"{programs.work}/tables/", path], rust.size))
    table = Table("Outputs", ["output"], CELL_HEADINGS + ["against CSV"])
    for entry in race(entries, options.runs):
        table.row(entry.name, *entry.cells(), ratio(entry, entries[0]))
