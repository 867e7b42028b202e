"""Yardstick: lxml's iterparse, freeing each unit once its rows are written.

usage: lxml_flat.py RECIPE_JSON FILE
"""
import csv
import json
import sys

from lxml import etree

recipe = json.loads(sys.argv[1])
PREFIX = "{%s}" % recipe["namespace"] if recipe["namespace"] else ""


def qualified(path):
    return "/".join(step if step == "." else PREFIX + step for step in path.split("/"))


def last_tag(path):
    return PREFIX + path.rpartition("/")[2]


def getter(path):
    element, _, attribute = path.partition("@")
    if not element:
        return lambda node: node.get(attribute)
    element = qualified(element.rstrip("/"))
    if attribute:
        return lambda node: node.find(element).get(attribute)
    return lambda node: node.findtext(element)


carriers = {last_tag(c["element"]): (i, getter(c["path"])) for i, c in enumerate(recipe["carried"])}
carried = [""] * len(carriers)
unit_getters = [getter(path) for _, path in recipe["unitColumns"]]
row_getters = [getter(path) for _, path in recipe["rowColumns"]]
rows = qualified(recipe["rows"])

with open(sys.stdout.fileno(), "w", encoding="utf-8", newline="", buffering=1 << 18) as stdout:
    out = csv.writer(stdout, lineterminator="\n")
    out.writerow([c["name"] for c in recipe["carried"]] + [name for name, _ in recipe["unitColumns"] + recipe["rowColumns"]])
    for _, node in etree.iterparse(sys.argv[2], tag=[last_tag(recipe["unit"]), *carriers]):
        if node.tag in carriers:
            i, get = carriers[node.tag]
            carried[i] = get(node)
            continue
        shared = carried + [get(node) for get in unit_getters]
        out.writerows(shared + [get(row) for get in row_getters] for row in node.iterfind(rows))
        node.clear()
        while node.getprevious() is not None:
            del node.getparent()[0]
