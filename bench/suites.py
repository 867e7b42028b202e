"""The suites. Each takes the programs and the command line's options, and prints one table."""
import gzip
import hashlib
import shutil
from decimal import Decimal
from pathlib import Path

from inputs import Document, Sample, csv_digest
from measure import CELL_HEADINGS, Entry, check, race
from programs import HERE, ROOT, on_one_core
from real import outputs, packed, real
from report import Table, chart, ratio
from shapes import SHAPES, WIDE_FIELDS, maker

MAPS = HERE / "maps"
EMPLOYERS = MAPS / "employers.toml"
# The slow peers are over ten times slower than the hand-written ones. Saxon needs longer, to outweigh starting Java.
SLOW_PEER_SHARE, SAXON_SHARE = 0.1, 0.5
QUICKXML, EXPAT = "Rust on quick-xml", "C on expat"


def document(programs, shape, megabytes, suffix=""):
    return Document(SHAPES[shape], megabytes, programs.work / f"{shape}{suffix}.xml")


def ours(programs, map_path, path, expected=None):
    command, size = programs.convert(map_path, path), path.stat().st_size
    return [Entry("xmlrows, all cores", command, size, expected), Entry("xmlrows, one core", on_one_core(command), size, expected)]


def peers(programs, options):
    """xmlrows beside the other ways to flatten a file"""
    table, races = Table("Peers", ["input", "program"], CELL_HEADINGS + ["against quick-xml", "against expat"]), {}
    for shape in options.chosen(["employers", "oneparent", "orders", "late", "posts", "pages"]):
        # The hand-written converters cannot wait for a late value, so they read the same bytes in the easy order.
        easy = "orders" if shape == "late" else shape
        layout = "employers" if easy == "oneparent" else easy
        with (document(programs, shape, options.size) as full, document(programs, easy, options.size, "-easy") as plain,
              document(programs, shape, options.size * SLOW_PEER_SHARE, "-part") as part,
              document(programs, shape, options.size * SAXON_SHARE, "-half") as half):
            entries = ours(programs, MAPS / f"{layout}.toml", full.path, full.digest())
            for name, peer, recipe, source in [
                (QUICKXML, programs.quickxml, layout, plain),
                (EXPAT, programs.expat, layout, plain),
                ("C++ on pugixml", programs.pugixml, layout, full),
                ("Saxon-HE", programs.saxon, easy, half),
                ("lxml iterparse", programs.lxml, easy, part),
                ("xmlquery StreamParser", programs.xmlquery, easy, part),
                ("xmlstarlet", programs.xmlstarlet, easy, part),
            ]:
                if peer:
                    entries.append(Entry(name, peer(recipe, source.path), source.size, source.digest()))
            races[shape] = race(entries, options.runs)
        by_name = {entry.name: entry for entry in entries}
        for entry in entries:
            table.row(shape, entry.name, *entry.cells(), ratio(entry, by_name.get(QUICKXML)), ratio(entry, by_name.get(EXPAT)))
    if options.chart and races:
        options.chart.write_text(chart(races))


def amount(row):
    return row[5] * Decimal(row[6])


def plain_number(number):
    return f"{number.normalize():f}"


# name: (what it does, the columns added to the plain map's, the rows of one order from its plain rows and the file's count of orders)
EXPRESSIONS = {
    "orders": ("plain", [], lambda rows, _: rows),
    "descendant": ("`//` loop", [], lambda rows, _: rows),
    "where": ("`where` on children", [], lambda rows, _: [row for row in rows if row[5] > 5 and Decimal(row[6]) < 900]),
    "arithmetic": ("arithmetic", ["Amount"], lambda rows, _: [row + [plain_number(amount(row))] for row in rows]),
    "aggregates": ("parent aggregates", ["Lines", "Total"],
                   lambda rows, _: [row + [len(rows), plain_number(sum(map(amount, rows)))] for row in rows]),
    "filetotal": ("a count over the whole file", ["Orders"], lambda rows, orders: [row + [orders] for row in rows]),
    "siblings": ("sibling axes", ["Previous", "Remaining"],
                 lambda rows, _: [row + [rows[i - 1][3] if i else "", len(rows) - i - 1] for i, row in enumerate(rows)]),
    "join": ("a join to 10,000 products", ["Maker"], lambda rows, _: [row + [maker(row[3])] for row in rows]),
}


def expressions(programs, options):
    """harder maps beside the plain one, on one file"""
    table = Table("Expressions", ["map"], ["MB/s, one core", "against plain", "MB/s, all cores", "against plain", "peak MB"])
    pairs = {}
    with document(programs, "shop", options.size) as shop:
        for name in ["orders", *options.chosen(list(EXPRESSIONS)[1:])]:
            title, added, derive = EXPRESSIONS[name]
            rows = [row for order in shop.records for row in derive(order, len(shop.records) * shop.copies)]
            pairs[title] = ours(programs, MAPS / f"{name}.toml", shop.path, csv_digest(shop.header + added, rows, shop.copies))
        race([entry for pair in pairs.values() for entry in pair], options.runs)
    plain_all, plain_one = pairs["plain"]
    for title, (every, one) in pairs.items():
        table.row(title, f"{one.speed:,.0f}", ratio(one, plain_one), f"{every.speed:,.0f}", ratio(every, plain_all), every.cells()[-1])


READING_HEADINGS = ["MB/s, one core", "MB/s, all cores", "quick-xml merely reading", "all cores against it", "peak MB"]


def race_reading(programs, options, every, one, path):
    """Returns the cells under READING_HEADINGS."""
    command = programs.merely_read(path)
    reader = command and Entry("quick-xml", command, every.size)
    race([entry for entry in (every, one, reader) if entry], options.runs)
    return [f"{one.speed:,.0f}", f"{every.speed:,.0f}", f"{reader.speed:,.0f}" if reader else "", ratio(every, reader), every.cells()[-1]]


UNTUNED = {
    "employers": "employers, as generated",
    "crlf": "CRLF",
    "tabs": "tabs",
    "prefixes": "prefixes",
    "shuffled": "optional fields in varying order",
    "nonlatin": "non-Latin text",
    "wide": "200 columns",
    "lateparent": "late values in one huge parent",
}


def untuned(programs, options):
    """files written in other ways"""
    table = Table("Other ways of writing", ["input"], READING_HEADINGS)
    wide_map = programs.work / "wide.toml"
    wide_map.write_text('[loops.records]\neach = "/Records/Record"\n' + "".join(f'columns.{name} = "{name}"\n' for name in WIDE_FIELDS))
    for shape in options.chosen(UNTUNED):
        with document(programs, shape, options.size) as source:
            every, one = ours(programs, wide_map if shape == "wide" else EMPLOYERS, source.path, source.digest())
            table.row(UNTUNED[shape], *race_reading(programs, options, every, one, source.path))


def routes(programs, options):
    """standard input, gzip and the library's row iterator beside a file"""
    table = Table("Routes", ["route"], CELL_HEADINGS + ["against a file"])
    with document(programs, "employers", options.size) as source:
        packed = programs.work / "employers.xml.gz"
        with open(source.path, "rb") as xml, gzip.open(packed, "wb", compresslevel=6) as out:
            shutil.copyfileobj(xml, out)
        rows, digest, convert = source.rows(), source.digest(), programs.convert(EMPLOYERS)
        counts = f"{len(rows) * source.copies} {sum(len(str(cell).encode()) for row in rows for cell in row) * source.copies}\n"
        entries = race([
            Entry("file", [*convert, source.path], source.size, digest),
            Entry("standard input, redirected", ["sh", "-c", 'exec "$@" < "$0"', source.path, *convert], source.size, digest),
            Entry("standard input, piped from cat", ["sh", "-c", 'cat "$0" | "$@"', source.path, *convert], source.size, digest),
            Entry("gzip, by unpacked size", [*convert, packed], source.size, digest),
            Entry("row iterator", [programs.rowiter, EMPLOYERS, source.path], source.size, hashlib.sha256(counts.encode()).hexdigest()),
        ], options.runs)
        packed.unlink()
    for entry in entries:
        table.row(entry.name, *entry.cells(), ratio(entry, entries[0]))


def large(programs, options):
    """twelve large files in one command"""
    table = Table("Large files", ["input"], CELL_HEADINGS)
    with document(programs, "employers", options.large_size) as source:
        copies = [shutil.copyfile(source.path, programs.work / f"large{i}.xml") for i in range(11)]
        entry = Entry("twelve employers files", programs.convert(EMPLOYERS, source.path, *copies), 12 * source.size, source.digest(12))
        race([entry], options.runs)
        for copy in copies:
            copy.unlink()
    table.row(entry.name, *entry.cells())


def small(programs, options):
    """many files of 5 KB in one command, and one alone"""
    table = Table("Small files", ["input"], ["milliseconds", "files a second", "peak MB"])
    folder = programs.work / "small"
    folder.mkdir()
    # 4.5 KB of records, with the last one's excess and the head, comes to 5 KB.
    files = [Document(SHAPES["small"], 0.0045, folder / f"{i:08}.xml", seed=i) for i in range(options.files)]
    first, sample = files[0], ROOT / "maps/ecb.xml"
    batch = Entry(f"{len(files):,} files of 5 KB", programs.convert(EMPLOYERS, folder), sum(file.size for file in files),
                  csv_digest(first.header, [row for file in files for row in file.rows()]))
    race([batch], options.runs)
    table.row(batch.name, f"{batch.seconds * 1000:,.1f}", f"{len(files) / batch.seconds:,.0f}", batch.cells()[-1])
    for entry in race([
        Entry("one of them", programs.convert(EMPLOYERS, first.path), first.size, first.digest()),
        Entry("one small file, recognised by the catalog", [programs.xmlrows, "convert", sample], sample.stat().st_size,
              hashlib.sha256(sample.with_suffix(".rates.csv").read_bytes()).hexdigest()),
    ], options.runs * 10):
        table.row(entry.name, f"{entry.seconds * 1000:.1f}", "", entry.cells()[-1])
    shutil.rmtree(folder)


def catalog(programs, options):
    """each catalog map on a sample with its records repeated, beside quick-xml merely reading it"""
    table = Table("Catalog", ["map", "sample", "repeated"], READING_HEADINGS)
    names = options.chosen(sorted(path.stem for path in (ROOT / "maps").glob("*.toml")))
    path = programs.work / "repeated.xml"
    for name, file, element in options.sample or [(name, ROOT / f"maps/{name}.xml", None) for name in names]:
        map_path = Path(name) if name.endswith(".toml") else ROOT / f"maps/{name}.toml"
        sample = Sample(file, element)

        def repeated(copies):
            sample.write(path, copies)
            return ours(programs, map_path, path)

        def lines(copies):
            entry = repeated(copies)[0]
            check(entry)
            return entry.lines

        once, twice = lines(1), lines(2)
        copies = max(1, round(options.size * 1e6 / len(sample.block)))
        every, one = repeated(copies)
        cells = race_reading(programs, options, every, one, path)
        if every.digest != one.digest or every.lines != once + (twice - once) * (copies - 1):
            raise SystemExit(f"{name} wrote the wrong rows for {copies} copies of {sample.element} in {file}")
        table.row(map_path.stem, file.name, f"`{sample.element}`" + (" (adds no rows)" if once == twice else ""), *cells)


SUITES = {suite.__name__: suite for suite in [real, packed, outputs, peers, expressions, untuned, routes, large, small, catalog]}
