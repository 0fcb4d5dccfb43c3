"""Makes the man page, and the tables of docs/server.md, from the server's option tables.

After changing a table, build, and run: python3 tests/e2e/server_reference.py
"""
import json
import re
import subprocess
from pathlib import Path
from typing import Any

from harness import ROOT, TOOLS

REFERENCE = ROOT / "docs/server.md"
MAN_PAGE = ROOT / "scripts/packaging/ringout-server.6"

Table = dict[str, Any]


def cell(text: str, code: bool = False) -> str:
    text = text.replace("|", "\\|")
    return f"`{text}`" if code and text else text


def default_cell(text: str) -> str:
    return cell(text, code=" " not in text)


def markdown_options(tables: Table) -> list[str]:
    lines = []
    for row in tables["server"]["rows"]:
        if row["heading"]:
            lines += ["", f"### {row['heading']}", "", "| Option | Default | Meaning |",
                      "|---|---|---|"]
        limits = f" From {row['range']}." if row["range"] else ""
        lines.append(f"| {cell(row['synopsis'], code=True)} | {default_cell(row['default'])} "
                     f"| {cell(row['help'])}{limits} |")
    return lines[1:]


def usage(table: Table) -> str:
    rows = sorted(table["rows"], key=lambda row: row["positional"])
    words = [row["synopsis"] if row["required"] else f"[{row['synopsis']}]" for row in rows]
    return " ".join([table["program"], *words])


def markdown_list(pairs: list[tuple[str, str]]) -> list[str]:
    return ["| Command | What it does |", "|---|---|",
            *(f"| {cell(command, code=True)} | {cell(summary)} |" for command, summary in pairs)]


def admin_commands(tables: Table) -> list[tuple[str, str]]:
    return [(command["usage"], command["summary"]) for command in tables["admin"]]


def reference(tables: Table) -> str:
    parts = {
        "options": markdown_options(tables),
        "commands": markdown_list([(usage(table), table["summary"])
                                   for table in tables["commands"]]),
        "admin": markdown_list(admin_commands(tables)),
    }
    return re.sub(r"(<!-- generated: (\w+) -->\n).*?(<!-- end -->)",
                  lambda found: found[1] + "\n".join(parts[found[2]]) + "\n" + found[3],
                  REFERENCE.read_text(), flags=re.DOTALL)


def roff_item(term: str, text: str) -> str:
    return f".TP\n\\fB{term}\\fR\n{text}\n".replace("-", "\\-")


def roff_option(row: Table) -> str:
    notes = [f"From {row['range']}." if row["range"] else "",
             f"The default is {row['default']}." if row["default"] else "",
             f"Variable: {row['variable']}." if row["variable"] else ""]
    heading = f".SS {row['heading']}\n" if row["heading"] else ""
    return heading + roff_item(row["synopsis"], "\n".join(filter(None, [row["help"], *notes])))


def man_page(tables: Table) -> str:
    options = "".join(map(roff_option, tables["server"]["rows"]))
    commands = "".join(roff_item(usage(table), table["summary"]) for table in tables["commands"])
    admin = "".join(roff_item(*pair) for pair in admin_commands(tables))
    return rf""".\" Made by tests/e2e/server_reference.py from the server's option tables.
.TH RINGOUT\-SERVER 6 2026-12-25 Ringout "Games Manual"
.nh
.ad l
.SH NAME
ringout\-server \- dedicated server for Ringout, a platform arena
.SH SYNOPSIS
\fBringout\-server\fR [\fIOPTION\fR]...
.br
\fBringout\-server\fR \fICOMMAND\fR [\fIARGUMENT\fR]...
.SH DESCRIPTION
Hosts a main room, and those that players make, on one UDP port, and logs to standard output.
.PP
Each option is also an environment variable, and a line such as \fBmax\-players = 16\fR in the
config file. A flag beats a variable, and a variable beats the file.
A \fITIME\fR is in seconds, or written as 90s, 5m or 1h30m.
.SH OPTIONS
.TP
\fB\-\-help\fR, \fB\-\-version\fR
Print the help, or the version.
{options}.SH COMMANDS
{commands}.SH ADMIN COMMANDS
A \fIPLAYER\fR is a slot, a name or an id.
{admin}.SH SIGNALS
SIGTERM and SIGINT tell the players and stop the server, after any \fB\-\-drain\fR.
SIGHUP reloads.
.SH FILES
The data folder holds \fIidentity.key\fR, \fIbans.txt\fR, \fIroles.txt\fR and
\fIknown\-players.txt\fR, which are worth a backup, and
\fIrecordings/\fR.
.SH EXIT STATUS
0 for success, 1 for a failure, and 2 for a wrong call or setting.
.SH SEE ALSO
.BR ringout (6),
.BR ringout\-swarm (6)
"""


def generated_files() -> dict[Path, str]:
    tables = json.loads(subprocess.check_output([TOOLS / "server_tables"]))
    return {REFERENCE: reference(tables), MAN_PAGE: man_page(tables)}


if __name__ == "__main__":
    for path, text in generated_files().items():
        path.write_text(text)
