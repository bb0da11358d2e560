"""Files past a limit are refused, and large or odd ones are read, within a cap on memory and processor time."""

import gzip
import io
import json
import sys
import zipfile

import pytest

resource = pytest.importorskip("resource")
MEMORY, SECONDS = 768 << 20, 10
RDF = "<rdf:RDF xmlns:rdf='http://www.w3.org/1999/02/22-rdf-syntax-ns#'>{}</rdf:RDF>"
LONG = "x" * 300_000
SKOS = "@prefix skos: <http://www.w3.org/2004/02/skos/core#> ."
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


def json_ld(context, nodes=()):
    return json.dumps({"@context": context, "@graph": list(nodes)}).encode()


def namespaces():
    declarations = (" ".join(f"xmlns:n{depth}x{number}='u'" for number in range(300)) for depth in range(100))
    opening = "".join(f"<a {declared}>" for declared in declarations)
    return TEI.format(opening + "<b xmlns:q='v'/>" * 40_000 + "</a>" * 100).encode()


def many(pattern, count=40_000):
    """The pattern again and again, with its number for `#`."""
    return "".join(pattern.replace("#", str(number)) for number in range(count))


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
    "attributes.xml": (lambda: TEI.format("<a" + many(" a#=''") + "/>").encode(), "attributes"),
    "namespaces.xml": (namespaces, "namespaces"),
    "chain.jsonld": (lambda: json_ld({f"t{at}": f"t{at + 1}:x" for at in range(40_000)}), "define each other"),
    "contexts.jsonld": (
        lambda: json_ld({f"t{at}": "a:b" for at in range(10_000)}, [{"@context": {}}] * 10_000),
        "repeat text",
    ),
    "prefix.ttl": (lambda: f"{SKOS} @prefix : <a:{LONG}> . {many(':c# a skos:Concept . ')}".encode(), "repeat text"),
    "homographs.xml": (
        lambda: f"<TEI><entry><form>{LONG}</form>{many('<hom/>')}</entry></TEI>".encode(),
        "repeat text",
    ),
    "links.lift": (
        lambda: (
            f"<lift><entry id='a'><citation><form>{LONG}</form></citation><sense>"
            + many("<relation ref='a'/>")
            + "</sense></entry></lift>"
        ).encode(),
        "repeat text",
    ),
    "synset.xml": (
        lambda: (
            "<LexicalResource><Lexicon>"
            + many("<LexicalEntry><Sense synset='s'/></LexicalEntry>")
            + f"<Synset id='s'><Definition>{LONG}</Definition></Synset></Lexicon></LexicalResource>"
        ).encode(),
        "repeat text",
    ),
    "entries.lift": (lambda: b"<lift>" + b"<entry/>" * 5_000_000 + b"</lift>", "a project from each part"),
    "rows.csv": (lambda: b"headword\n" + b"a\n" * 20_000_000, "a project from each part"),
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


def tbx(language, terms):
    return f"<martif><termEntry><langSet lang='{language}'>{terms}</langSet></termEntry></martif>"


READABLE = {
    "large.xml": (
        lambda: "<TEI>" + many("<entry><form>w#</form>" + "<lb/>\n" * 60 + "</entry>", 100_000) + "</TEI>",
        ("entries", 100_000),
    ),
    "declarations.xml": (lambda: TEI.format("<!--" + "<!ENTITY" * 200_000 + "-->"), ("entries", 1)),
    "language.tbx": (lambda: tbx(LONG, many("<tig><term>t#</term></tig>")), ("labels", 40_000)),
    "terms.tbx": (lambda: tbx("en", many("<term>t#</term>")), ("labels", 40_000)),
    "synonyms.csv": (lambda: "label,synonyms\n" + many("a,s#\n", 200_000), ("labels", 200_001)),
    "breaks.html": (lambda: "<html><p>Fog" + "<br>" * 400_000, ("tokens", 1)),
}


@pytest.mark.parametrize("name", READABLE)
def test_it_is_read_within_the_cap(workbench, tmp_path, name):
    content, (key, count) = READABLE[name]
    (tmp_path / name).write_text(content())
    done = workbench.run("inspect", tmp_path / name, "--json", preexec_fn=cap)
    assert done.returncode == 0, done.stderr
    assert json.loads(done.stdout)[key] == count


def test_a_long_table_is_exported_within_the_cap(workbench, tmp_path):
    source, bundle, exported = (tmp_path / name for name in ["words.csv", "project.lemmary", "exported.csv"])
    source.write_text("headword,definition\n" + many("w#,a thing\n", 200_000))
    assert workbench.run("build", "-o", bundle, "--dictionary", source).returncode == 0
    assert workbench.run("export", bundle, "dictionary", "-o", exported, preexec_fn=cap).returncode == 0
    assert exported.read_bytes() == source.read_bytes()
