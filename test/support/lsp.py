"""Just enough of the Language Server Protocol to act as an editor."""

import json
import subprocess
from pathlib import Path


class Editor:
    def __init__(self, folder, server="cuda-clangd", *flags):
        self.folder = Path(folder).resolve()
        command = [server, "--log=error", "--background-index=false", *flags]
        self.server = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE)
        self.version = self.requests = 0
        self.texts, self.published = {}, []
        capabilities = {"textDocument": {"publishDiagnostics": {"codeActionsInline": True}}}
        self.request("initialize", rootUri=self.folder.as_uri(), capabilities=capabilities)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.request("shutdown")
        self.send(method="exit")
        self.server.communicate(timeout=30)
        assert self.server.returncode == 0

    def send(self, **message):
        body = json.dumps({"jsonrpc": "2.0", **message}).encode()
        self.server.stdin.write(b"Content-Length: %d\r\n\r\n%s" % (len(body), body))
        self.server.stdin.flush()

    def receive(self):
        header = self.server.stdout.readline()
        assert header, "the server has ended"
        self.server.stdout.readline()
        message = json.loads(self.server.stdout.read(int(header.split(b":")[1])))
        if message.get("method") == "textDocument/publishDiagnostics":
            self.published.append(message["params"])
        return message

    def request(self, method, **params):
        self.requests += 1
        self.send(id=self.requests, method=method, params=params)
        while (message := self.receive()).get("id") != self.requests:
            pass
        return message["result"]

    def uri(self, name):
        return (self.folder / name).as_uri()

    def show(self, name, text=None):
        """Opens or changes a file, and returns the first diagnostics for that text."""
        self.version += 1
        text = (self.folder / name).read_text() if text is None else text
        document = {"uri": self.uri(name), "version": self.version}
        if name in self.texts:
            params = {"textDocument": document, "contentChanges": [{"text": text}]}
            self.send(method="textDocument/didChange", params=params | {"wantDiagnostics": True})
        else:
            params = {"textDocument": document | {"languageId": "cpp", "text": text}}
            self.send(method="textDocument/didOpen", params=params)
        self.texts[name] = text
        return self.wait_for(lambda _: True)

    def wait_for(self, wanted):
        """The first diagnostics of the current text that `wanted` accepts."""
        while True:
            for params in self.published:
                if params.get("version") == self.version and wanted(params["diagnostics"]):
                    return params["diagnostics"]
            self.receive()

    def ask(self, method, name, line, character):
        position = {"line": line, "character": character}
        return self.request(method, textDocument={"uri": self.uri(name)}, position=position)

    def fixed(self, name, diagnostic):
        """The text after the diagnostic's quick fix."""
        lines = self.texts[name].splitlines(True)

        def offset(position):
            return len("".join(lines[: position["line"]])) + position["character"]

        text = self.texts[name]
        edits = diagnostic["codeActions"][0]["edit"]["changes"][self.uri(name)]
        for edit in sorted(edits, key=lambda edit: -offset(edit["range"]["start"])):
            start, end = (offset(edit["range"][side]) for side in ("start", "end"))
            text = text[:start] + edit["newText"] + text[end:]
        return text


def summary(diagnostics):
    """Lines from 1, each with its check or error."""
    serious = [each for each in diagnostics if each["severity"] <= 2]
    return sorted((each["range"]["start"]["line"] + 1, each.get("code")) for each in serious)
