import csv
import io
import json
import socket
import threading
import zipfile
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, HTTPServer

import openpyxl

import exporters

SKOS = "@prefix skos: <http://www.w3.org/2004/02/skos/core#> . @prefix : <http://example.org/house/> .\n"


def term(project, work, label):
    """Find a work's best term whose label starts like this."""
    terms = project.work(work).terms
    found = [term for term in terms if term.label.startswith(label)]
    assert found, f"{label} is not among {[term.label for term in terms]}"
    return found[0]


def exported(project, format, **options):
    exporters.export(project, format, stream := io.BytesIO(), **options)
    return stream.getvalue()


def members(content):
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def rows_of(content, separator=","):
    return list(csv.reader(io.StringIO(content.decode("utf-8-sig"), newline=""), delimiter=separator))


def lines(project, **options):
    return [json.loads(line) for line in exported(project, "jsonl", **options).splitlines()]


def write_table(path, rows, separator=",", encoding="utf-8"):
    if path.suffix == ".xlsx":
        book = openpyxl.Workbook()
        for row in rows:
            book.active.append(row)
        book.save(path)
    else:
        with path.open("w", encoding=encoding, newline="") as file:
            csv.writer(file, delimiter=separator).writerows(rows)
    return path


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


@contextmanager
def serving(body, status=200, length=None):
    """Answer every request on loopback with this body."""

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            self.send_response(status)
            self.send_header("Content-Length", str(length or len(body)))
            self.end_headers()
            self.wfile.write(body)

        def log_message(self, *_):
            pass

    with HTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, args=(0.02,), daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}"
        finally:
            server.shutdown()


def paragraphs(work):
    return [passage.text for passage in work.passages if passage.kind == "paragraph"]
