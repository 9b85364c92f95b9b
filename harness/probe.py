"""A window that says what input reaches it. Run as a program, it is that window."""

import json
import queue
import subprocess
import sys
import threading

WIDTH, HEIGHT = 300, 200
MARK = (100, 60, 120, 80)
"""An orange square on blue."""
ORANGE, BLUE = "#f08020", "#2040c0"


class Probe:
    def __init__(self, title, geometry=f"{WIDTH}x{HEIGHT}+150+120", env=None):
        command = [sys.executable, __file__, title, geometry]
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
        self._process = subprocess.Popen(command, env=env, bufsize=1, **pipes)
        self._done, self.events = queue.Queue(), []
        threading.Thread(target=self._listen, daemon=True).start()
        self._done.get(timeout=60)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.close()

    def _listen(self):
        for line in self._process.stdout:
            event = tuple(json.loads(line))
            (self._done.put if event == ("done",) else self.events.append)(event)

    def do(self, method, *arguments):
        """Calls a method of its Tk window."""
        print(json.dumps([method, *arguments]), file=self._process.stdin)
        self._done.get(timeout=20)

    def close(self):
        self._process.stdin.close()
        self._process.wait(20)


def _show(title, geometry):
    import tkinter

    def say(*event):
        print(json.dumps(event), flush=True)

    def take_orders():
        for line in sys.stdin:
            orders.put(json.loads(line))
        orders.put(["quit"])

    def obey():
        while not orders.empty():
            method, *arguments = orders.get()
            getattr(window, method)(*arguments)
            window.update_idletasks()
            say("done")
        window.after(2, obey)

    window, orders = tkinter.Tk(), queue.Queue()
    window.title(title)
    window.geometry(geometry)
    canvas = tkinter.Canvas(window, background=BLUE, highlightthickness=0)
    canvas.pack(fill="both", expand=True)
    canvas.create_rectangle(*MARK, fill=ORANGE, width=0)
    for kind, name in (("<ButtonPress>", "down"), ("<ButtonRelease>", "up")):
        canvas.bind(
            kind, lambda e, name=name: say(name, "primary" if e.num == 1 else "secondary", e.x, e.y)
        )
    window.bind("<KeyPress>", lambda e: say("key", "Control+" * bool(e.state & 4) + e.keysym))
    canvas.wait_visibility()
    window.update()
    say("done")
    threading.Thread(target=take_orders, daemon=True).start()
    obey()
    window.mainloop()


if __name__ == "__main__":
    _show(*sys.argv[1:])
