"""Drives the demo game through the Robot API, with the standard library alone.

    understudy exec --clock fast --lint fail -- python3 client.py
"""

import os
import sys
import time
import uuid
from pathlib import Path


class RobotError(Exception):
    pass


class Robot:
    def __init__(self, folder, timeout=10.0):
        self.request = Path(folder, "robot_in.txt")
        self.answer = Path(folder, "robot_out.txt")
        self.timeout = timeout

    def ask(self, command, **params):
        """Sends one request and returns its answer's fields."""
        request_id = uuid.uuid4().hex
        lines = [f"ID: {request_id}", f"CMD: {command}"]
        lines += [f"{name.upper()}: {value}" for name, value in params.items()]
        # Under another name first, so that the game never reads half a request.
        draft = self.request.with_suffix(".tmp")
        draft.write_text("\n".join([*lines, "===", ""]), encoding="utf-8")
        draft.replace(self.request)

        deadline = time.monotonic() + self.timeout
        while (fields := self._take_answer(request_id)) is None:
            if time.monotonic() > deadline:
                self.request.unlink(missing_ok=True)
                raise RobotError(f"{command}: no answer within {self.timeout} s")
            time.sleep(0.005)
        if fields["STATUS"] != "OK":
            raise RobotError(f"{command}: {fields['MSG']}")
        return fields

    def click(self, name):
        rect = self.ask("ui.element", name=name)["globalRect"]
        left, top, right, bottom = map(int, rect.split(","))
        self.ask("mouse.click", x=(left + right) // 2, y=(top + bottom) // 2)

    def _take_answer(self, request_id):
        # The real engine writes a BOM, CRLF on Windows, and a file that may be seen half-written.
        try:
            text = self.answer.read_text(encoding="utf-8-sig", errors="replace")
        except (FileNotFoundError, PermissionError):
            return None
        if not (text.startswith(f"ID: {request_id}\n") and text.endswith("\n===\n")):
            return None
        self.answer.unlink()
        return dict(line.split(": ", 1) for line in text.split("\n") if ": " in line)


def main():
    robot = Robot(os.environ.get("ROBOT_DIR", "."))
    robot.ask("input.mode", mode="virtual")
    try:
        robot.click("NameEdit")
        robot.ask("key.type", text="Player 1")
        robot.ask("key.tap", key="S", mods="ctrl")
        status = robot.ask("ui.element", name="Status")["caption"]
    finally:
        robot.ask("input.mode", mode="physical")
    if status != "Saved Player 1":
        raise RobotError(f"the status line says {status!r}")
    print(status)


if __name__ == "__main__":
    try:
        main()
    except RobotError as error:
        sys.exit(str(error))
