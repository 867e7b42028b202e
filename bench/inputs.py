"""Writes the input files: invented documents, and samples with their records repeated."""
import csv
import hashlib
import io
import random
from collections import defaultdict
from xml.parsers import expat

# Larger than the cache of one core, and quick to make; a big file is this block over and over.
BLOCK_BYTES = 4e6


def write_repeated(path, head, block, count, tail):
    with open(path, "wb") as file:
        file.write(head)
        file.writelines(block for _ in range(count))
        file.write(tail)


def csv_bytes(rows):
    text = io.StringIO()
    csv.writer(text, lineterminator="\n").writerows(rows)
    return text.getvalue().encode()


def csv_digest(header, rows, copies=1):
    digest, block = hashlib.sha256(csv_bytes([header])), csv_bytes(rows)
    for _ in range(copies):
        digest.update(block)
    return digest.hexdigest()


class Document:
    """An invented file of about the given size, and the rows that it holds."""

    def __init__(self, shape, megabytes, path, seed=2027):
        rng, block = random.Random(seed), bytearray()
        self.path, self.header, self.records = path, shape.header, []
        while len(block) < min(BLOCK_BYTES, megabytes * 1e6):
            xml, rows = shape.record(rng)
            block += shape.restyle(xml).encode()
            self.records.append(rows)
        self.copies = max(1, round(megabytes * 1e6 / len(block)))
        head = '<?xml version="1.0" encoding="UTF-8"?>\n' + shape.restyle(shape.head)
        write_repeated(path, head.encode(), block, self.copies, shape.restyle(shape.tail).encode())
        self.size = path.stat().st_size

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.path.unlink()

    def rows(self):
        """The rows of one copy of the block."""
        return [row for rows in self.records for row in rows]

    def digest(self, files=1):
        return csv_digest(self.header, self.rows(), self.copies * files)


class Sample:
    """A file cut round its records: the longest run of siblings that share a name, or that have the name given."""

    def __init__(self, path, element=None):
        xml = path.read_bytes().lstrip()
        runs = [run for run in sibling_runs(xml) if (run[0] == element if element else run[1] > 1)]
        if not runs:
            raise SystemExit(f"{path}: " + (f"no element is called {element}" if element else "no element repeats; name one after a comma"))
        self.element, _, start, end = max(runs, key=lambda run: run[3] - run[2])
        self.head, self.block, self.tail = xml[:start], xml[start:end], xml[end:]

    def write(self, path, copies):
        write_repeated(path, self.head, self.block, copies, self.tail)


def sibling_runs(xml):
    """Lists (local name, count, start, end) for the children of each element, by name. A child ends where the next tag starts."""
    parser, open_elements, runs = expat.ParserCreate(), [[]], []

    def start(name, _):
        open_elements[-1].append((name.rpartition(":")[2], parser.CurrentByteIndex))
        open_elements.append([])

    def end(_):
        children, spans = open_elements.pop(), defaultdict(list)
        ends = [offset for _, offset in children[1:]] + [parser.CurrentByteIndex]
        for (name, offset), stop in zip(children, ends):
            spans[name].append((offset, stop))
        runs.extend((name, len(found), found[0][0], found[-1][1]) for name, found in spans.items())

    parser.StartElementHandler, parser.EndElementHandler = start, end
    parser.Parse(xml, True)
    return runs
