"""Builds or finds each program. A peer that cannot be had is named once on standard error, and is None."""
import json
import os
import shutil
import subprocess
import sys
from functools import cached_property
from pathlib import Path

from stylesheet import stylesheet

HERE = Path(__file__).resolve().parent
ROOT = HERE.parent
RECIPES = json.loads((HERE / "peers/recipes.json").read_text())
# Where Debian puts them.
PYTHON, SAXON, CRATES = "/usr/bin/python3", "/usr/share/java/Saxon-HE.jar", "/usr/share/cargo/registry"


def on_one_core(command):
    return ["taskset", "-c", str(min(os.sched_getaffinity(0))), *command]


class Programs:
    def __init__(self, work):
        self.work, self.skipped = work, []

    def available(self, name, packages, command):
        try:
            subprocess.run(command, check=True, capture_output=True)
        except (OSError, subprocess.CalledProcessError):
            print(f"skipping {name}, which needs Debian's {packages}", file=sys.stderr)
            self.skipped.append(name)
            return False
        return True

    def build_go(self, package):
        program = self.work / Path(package).name
        subprocess.run(["go", "build", "-o", program, package], cwd=ROOT, check=True)
        return program

    @cached_property
    def xmlrows(self):
        return self.build_go("./cmd/xmlrows")

    @cached_property
    def rowiter(self):
        return self.build_go("./bench/rowiter")

    def convert(self, map_path, *arguments):
        return [self.xmlrows, "convert", "-m", map_path, *arguments]

    @cached_property
    def quickxml_folder(self):
        crate = shutil.copytree(HERE / "peers/quickxml", self.work / "quickxml")
        build = ["cargo", "build", "--release", "--offline", "--manifest-path", crate / "Cargo.toml", "--target-dir", crate / "target",
                 "--config", 'source.crates-io.replace-with="debian"', "--config", f'source.debian.directory="{CRATES}"']
        if self.available("quick-xml", "cargo and librust-quick-xml-dev", build):
            return crate / "target/release"

    def merely_read(self, path):
        return self.quickxml_folder and [self.quickxml_folder / "quickxml_read", path]

    # Each converter below is a function from a shape's name and a file to a command.

    @cached_property
    def quickxml(self):
        if self.quickxml_folder:
            return lambda shape, path: [self.quickxml_folder / "quickxml_flat", shape, path]

    @cached_property
    def expat(self):
        program = self.work / "expat_flat"
        if self.available("expat", "gcc and libexpat1-dev", ["gcc", "-O3", "-o", program, HERE / "peers/expat_flat.c", "-lexpat"]):
            return lambda shape, path: [program, shape, path]

    @cached_property
    def pugixml(self):
        program = self.work / "pugixml_flat"
        build = ["g++", "-O3", "-o", program, HERE / "peers/pugixml_flat.cpp", "-lpugixml"]
        if self.available("pugixml", "g++ and libpugixml-dev", build):
            return lambda shape, path: [program, shape, path]

    @cached_property
    def xmlquery(self):
        program = self.build_go("./bench/peers/xmlquery")
        return lambda shape, path: [program, json.dumps(RECIPES[shape]), path]

    @cached_property
    def lxml(self):
        if self.available("lxml", "python3-lxml", [PYTHON, "-c", "import lxml.etree"]):
            return lambda shape, path: [PYTHON, HERE / "peers/lxml_flat.py", json.dumps(RECIPES[shape]), path]

    @cached_property
    def xmlstarlet(self):
        if self.available("xmlstarlet", "xmlstarlet", ["xmlstarlet", "--version"]):
            return lambda shape, path: ["xmlstarlet", "tr", self.stylesheet(shape), path]

    @cached_property
    def saxon(self):
        java = ["java", "-cp", SAXON]
        if self.available("Saxon-HE", "libsaxonhe-java and default-jre-headless", [*java, "net.sf.saxon.Version"]):
            return lambda shape, path: [*java, "net.sf.saxon.Transform", f"-xsl:{self.stylesheet(shape)}", f"-s:{path}"]

    def stylesheet(self, shape):
        path = self.work / f"{shape}.xsl"
        path.write_text(stylesheet(RECIPES[shape]))
        return path
