"""Files past a limit are refused within a cap on memory and processor time."""

import gzip
import io
import sys
import zipfile

import pytest

resource = pytest.importorskip("resource")
MEMORY, SECONDS = 768 << 20, 10
RDF = "<rdf:RDF xmlns:rdf='http://www.w3.org/1999/02/22-rdf-syntax-ns#'>{}</rdf:RDF>"
TEI = "<TEI><entry><form>{}</form></entry></TEI>"


def cap():
    resource.setrlimit(resource.RLIMIT_CPU, (SECONDS, SECONDS))
    if sys.platform == "linux":
        resource.setrlimit(resource.RLIMIT_DATA, (MEMORY, MEMORY))


def laughs(root):
    levels = "".join(f'<!ENTITY e{level} "{f"&e{level - 1};" * 10}">' for level in range(1, 10))
    return f'<!DOCTYPE a [<!ENTITY e0 "ha">{levels}]>{root.format("&e9;")}'.encode()


def wide_entity():
    return f"<!DOCTYPE a [<!ENTITY e '{'x' * 100_000}'>]>{TEI.format('&e;' * 100_000)}".encode()


def gzip_bomb():
    return gzip.compress(b"<lift>") + gzip.compress(b" " * (16 << 20)) * 256


def office_bomb(part):
    archive = io.BytesIO()
    with zipfile.ZipFile(archive, "w", zipfile.ZIP_DEFLATED) as package, package.open(part, "w") as content:
        for _ in range(10):
            content.write(b" " * (16 << 20))
    return archive.getvalue()


CASES = {
    "laughs.xml": (lambda: laughs(TEI), "entities expand"),
    "laughs.rdf": (lambda: laughs(RDF), "entities expand"),
    "wide.xml": (wide_entity, "entities expand"),
    "deep.xml": (lambda: TEI.format("<a>" * 200_000 + "</a>" * 200_000).encode(), "nested"),
    "deep.jsonld": (lambda: b'{"@graph":' + b"[" * 1_000_000, "nested"),
    "deep.ttl": (lambda: b"@prefix : <a:> . :a :b " + b"[ :b " * 200_000, "ill-formed"),
    "bomb.lift.gz": (gzip_bomb, "unpacks to more than"),
    "bomb.xlsx": (lambda: office_bomb("xl/workbook.xml"), "unpacks to more than"),
    "bomb.docx": (lambda: office_bomb("word/document.xml"), "unpacks to more than"),
    "header.bin": (lambda: b"4000000000 4000000000\na \0\0\0\0", "limit"),
}


@pytest.mark.parametrize("name", CASES)
def test_it_is_refused_within_the_cap(workbench, tmp_path, name):
    content, cause = CASES[name]
    (tmp_path / name).write_bytes(content())
    done = workbench.run("inspect", tmp_path / name, preexec_fn=cap)
    assert done.returncode == 1, done.stderr
    assert name in done.stderr
    assert cause in done.stderr
