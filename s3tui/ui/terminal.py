"""Textual's POSIX driver, made to outlast stray bytes and to leave cleanly when told to."""

import asyncio
import os
import signal
from codecs import getincrementaldecoder
from select import select

from textual._xterm_parser import XTermParser
from textual.drivers.linux_driver import LinuxDriver


class TerminalDriver(LinuxDriver):
    def start_application_mode(self) -> None:
        """Takes over the terminal, and has SIGHUP, SIGINT and SIGTERM exit unless ignored."""
        for number in (signal.SIGHUP, signal.SIGINT, signal.SIGTERM):
            if signal.getsignal(number) is not signal.SIG_IGN:
                asyncio.get_running_loop().add_signal_handler(number, self._leave, number)
        super().start_application_mode()  # type: ignore[no-untyped-call]

    def _leave(self, number: int) -> None:
        """Exits the app with the shell's usual code for signal `number`."""
        self._app.exit(return_code=128 + number)

    def run_input_thread(self) -> None:
        """Turns terminal input into events until the app exits, and exits it if input ends."""
        parser, decoder = XTermParser(), getincrementaldecoder("utf-8")("ignore")
        while not self.exit_event.is_set():
            if select([self.fileno], [], [], 0.1)[0]:
                if not (data := self._read()):
                    self._loop.call_soon_threadsafe(self._leave, signal.SIGHUP)
                    return
                # The parser takes an empty string for the end of input.
                for event in parser.feed(text) if (text := decoder.decode(data)) else ():
                    self.process_message(event)
            for event in parser.tick():
                self.process_message(event)

    def _read(self) -> bytes:
        """Reads the waiting input, which is empty once the terminal has closed."""
        try:
            return os.read(self.fileno, 4096)
        except OSError:
            return b""
