"""The static site, for the same tests as a server. Its games are in each visitor's browser."""

import base64
import json
from pathlib import Path

from cubeline.browser.host import Host
from cubeline.storage.database import FILE_NAME

from .serving import Games

PATH = "/some/where/"

# Each runs in a tab that has no worker, and knows only the format that the worker stores.
_OPEN = """
  const done = (it, event) => new Promise((ok) => it.addEventListener(event, () => ok(it.result)));
  const opening = indexedDB.open(`cubeline ${new URL('.', location).pathname}`, 1);
  opening.onupgradeneeded = () => {
    opening.result.createObjectStore('state');
    const made = opening.result.createObjectStore('blocks', { keyPath: 'number' });
    made.createIndex('revision', 'revision');
  };
  const connection = await done(opening, 'success');
  const transaction = connection.transaction(['state', 'blocks'], 'readwrite');
  connection.close();
  const [states, blocks] = ['state', 'blocks'].map((name) => transaction.objectStore(name));
  const state = (await done(states.get(0), 'success')) ?? { id: 1, revision: 0, size: 0 };
"""
_READ = f"""async () => {{ {_OPEN}
  const stored = await done(blocks.getAll(), 'success');
  const file = new Blob(stored.map((block) => block.bytes)).slice(0, state.size);
  return (await file.bytes()).toBase64();
}}"""
_WRITE = f"""async (text) => {{ {_OPEN}
  const [file, revision] = [Uint8Array.fromBase64(text), state.revision + 1];
  blocks.clear();
  for (let number = 0; number * 16384 < file.length; number++) {{
    blocks.put({{ number, revision, bytes: file.slice(number * 16384, (number + 1) * 16384) }});
  }}
  states.put({{ id: state.id, revision, size: file.length }}, 0);
  await done(transaction, 'complete');
}}"""
_INSTALL = """async () => {
  await navigator.serviceWorker.register('service-worker.js');
  await navigator.serviceWorker.ready;
}"""


def answer(host, method, target, body=b"", language="en"):
    """The status and the body of a request's answer."""
    events = list(host.answer(method, target, language, body))
    (status,) = (event[1] for event in events if event[0] == "head")
    return status, b"".join(event[1] for event in events if event[0] == "body")


class Site(Games):
    """A host of plain files. :meth:`call` works on what the latest owner's browser has stored."""

    def __init__(self, file_host, folder: Path):
        self.host, self.origin = file_host, file_host.address.removesuffix("/")
        folder.mkdir()
        self._file, self._python, self._tab = folder / FILE_NAME, Host(str(folder)), None
        self._file.touch()

    def admit(self, context, *, stranger, installed):
        """Give an owner's new browser the games so far. Once *installed*, it has no network."""
        self.host.cut = ()
        tab = context.new_page()
        tab.goto(f"{self.origin}/icon.svg")
        if installed:
            tab.evaluate(_INSTALL)
            context.set_offline(True)
            self.host.cut = ("",)
        if not stranger:
            self._pull()
            self._tab = tab
            self._push()

    def call(self, method, path, **body):
        before = self._pull()
        status, content = answer(self._python, method, path, json.dumps(body).encode())
        assert status < 300, content
        if method != "GET" and self._file.read_bytes() != before:
            self._push()
        return json.loads(content) if content else None

    def _pull(self):
        if self._tab:
            self._python.forget()
            self._file.write_bytes(base64.b64decode(self._tab.evaluate(_READ)))
        return self._file.read_bytes()

    def _push(self):
        if self._tab:
            self._tab.evaluate(_WRITE, base64.b64encode(self._file.read_bytes()).decode())
