"""The names that scripts depend on: all that the release has, today's programs have too."""
import json
import re

from builds import NEW, OLD, RELEASE, SHORT_MATCH, CompatibilityTest, entries, metrics
from operating import events, fetch, wait_for_events

# Whether these are logged depends on the machine.
CHANCE_EVENTS = {"stalled", "log_dropped", "small_receive_buffer"}

ADMIN_COMMANDS = [
    ("players",), ("say", "hello"), ("mute", "PLAYER"), ("unmute", "PLAYER"), ("pause",),
    ("resume",), ("ban", "192.0.2.0/24", "--for", "1h", "--reason", "spam"), ("bans",),
    ("unban", "192.0.2.0/24"), ("bots", 5), ("mode", "hill", "--teams"), ("map", "ice"),
    ("reload",), ("kick", "PLAYER"), ("ban", "127.0.0.1"),
]

JSON_TYPES = {bool: "boolean", int: "number", float: "number", str: "string", list: "list",
              dict: "object"}


def fields(value, path):
    """Yields the path and type of everything in a JSON value. The type of null is None."""
    yield path, JSON_TYPES.get(type(value))
    if isinstance(value, dict):
        for key, member in value.items():
            yield from fields(member, f"{path}.{key}")
    elif isinstance(value, list):
        for item in value:
            yield from fields(item, f"{path}[]")


def types_by_path(documents):
    types = {}
    for name, document in documents:
        for path, kind in fields(document, name):
            types[path] = types.get(path) or kind
    return types


def names_in_help(text):
    """Each flag and command, and each flag with each of its keywords."""
    names = set(re.findall(r"^  (--[a-z-]+|[a-z][a-z-]*(?= ))", text, re.MULTILINE))
    for flag, keywords in re.findall(r"^  (--[a-z-]+) (\S+\|\S+)", text, re.MULTILINE):
        names |= {f"{flag} {keyword}" for keyword in keywords.split("|") if keyword.islower()}
    return names


def names_in_sample(sample):
    """A metric's name, alone and with each label. Only the values of `reason` are names too."""
    name = sample.partition("{")[0]
    return [name] + [f"{name} {label} {value if label == 'reason' else ''}"
                     for label, value in re.findall(r'(\w+)="(.*?)"', sample)]


class NamesTest(CompatibilityTest):
    def assert_none_lost(self, old, new):
        self.assertTrue(old)
        self.assertEqual(sorted(set(old) - set(new)), [], "today's programs lack these")

    def test_flags_keywords_and_commands(self):
        commands = [name for name in names_in_help(self.output_of(OLD.server, "--help"))
                    if not name.startswith("-")]
        self.assertIn("admin", commands)
        calls = [("server",), ("swarm",), ("sim",), ("client",)]
        for program, *words in calls + [("server", command) for command in commands]:
            with self.subTest(program=program, command=words):
                self.assert_none_lost(*(
                    names_in_help(self.output_of(getattr(build, program), *words, "--help"))
                    for build in (OLD, NEW)))

    def test_config_keys_and_variables(self):
        config = RELEASE / "tests/ops/fixtures/server-1.conf"
        old = entries(self.output_of(OLD.server, "--config", config, "--print-config"))
        variables = {"RINGOUT_" + key.upper().replace("-", "_"): value.strip('"')
                     for key, value in old.items() if key != "version"}
        del old["version"]
        self.assert_includes(entries(self.output_of(NEW.server, "--print-config", env=variables)),
                             old)

    def test_built_in_maps_and_modes(self):
        self.assert_none_lost(self.built_in_maps(OLD), self.built_in_maps(NEW))
        self.assert_none_lost(self.ways_to_play(OLD), self.ways_to_play(NEW))

    def operate(self, build):
        """Runs a server as an operator would. Returns its JSON, by source, and its metrics."""
        # The one tile of floor is soon left, so ring-outs are logged.
        ledge = self.folder / "ledge.csv"
        ledge.write_text("0,0,0\n0,0,0\n0,0,0\n0,1,0\n")
        server = self.serve(build, *SHORT_MATCH, "--bots", 3, "--map", ledge)
        swarm = self.start_swarm(build, server, 2)
        wait_for_events(server, "joined", 2)
        wait_for_events(server, "ring_out")
        wait_for_events(server, "result")
        documents = [("swarm", self.stop_swarm(swarm))]
        wait_for_events(server, "slept")

        self.start_swarm(build, server, 2)
        wait_for_events(server, "joined", 4)
        samples = metrics(server)
        _, page = server.wait_until(
            lambda: (reply := fetch(server.port, "/status"))[0] == 200 and reply, "/status")
        server.wait_until(lambda: fetch(server.port, "/healthz")[0] == 200, "/healthz")
        documents += [("/status", json.loads(page)), ("status", self.ask_status(build, server))]
        slot = events(server, "joined")[-1]["slot"]
        for command in ADMIN_COMMANDS:
            words = [slot if word == "PLAYER" else word for word in command]
            documents.append((f"admin {command[0]}", self.admin(server, *words)))
        self.start_swarm(build, server, 1)
        wait_for_events(server, "refused")
        self.assertEqual(server.stop(), 0)
        documents += [(f"log {entry['event']}", entry)
                      for entry in map(json.loads, server.output().splitlines())
                      if entry["event"] not in CHANCE_EVENTS]
        return types_by_path(documents), samples

    def test_json_fields_log_events_and_metrics(self):
        (old, old_samples), (new, new_samples) = self.operate(OLD), self.operate(NEW)
        self.assert_none_lost(old, new)
        self.assert_includes(new, {path: kind for path, kind in old.items() if kind and new[path]})
        self.assert_none_lost(*({name for sample in samples for name in names_in_sample(sample)}
                                for samples in (old_samples, new_samples)))
