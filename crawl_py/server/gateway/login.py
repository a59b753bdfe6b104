"""One connection, from the handshake to its session.

asyncssh refuses every kind of forwarding unless a method here allows it, and none does.
"""

import asyncio
import logging
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any

import asyncssh
from asyncssh.auth import KbdIntChallenge

from crawl_py.core.errors import UserError
from crawl_py.core.words import counted, sentence
from crawl_py.server.accounts import Account, Credential
from crawl_py.server.gateway.rate_limits import address_group
from crawl_py.server.gateway.registry import SessionRegistry
from crawl_py.server.gateway.session import Session
from crawl_py.server.passwords import LONGEST_PASSWORD, SHORTEST_PASSWORD

log = logging.getLogger(__name__)

_REFUSAL_SECONDS = 15
_MOST_STEPS = 60


class Login(asyncssh.SSHServer):
    """A client may change its name or its method at any step, so no step trusts an earlier one."""

    def __init__(self, registry: SessionRegistry) -> None:
        self._registry, self._admission = registry, registry.admission
        self._refusal: UserError | None = None
        self._leave: Callable[[], None] | None = None
        # Set by the last check that passed. It counts as proven only once a session is asked for.
        self._offer: tuple[str, Credential] | None = None
        self._steps = 0
        self._agreed: tuple[str, Credential] | None = None  # A new password, chosen at our prompt.
        self._has_wrong_key = self._was_prompted = self._is_proven = False
        self._session: Session | None = None

    def connection_made(self, conn: asyncssh.SSHServerConnection) -> None:
        self._connection = conn
        peer = conn.get_extra_info("peername")  # None if the client has gone already.
        self._address = address_group(peer[0]) if peer else "unknown"
        seconds = self._admission.limits.login_seconds
        try:
            self._leave = self._admission.admit(self._address)
        except UserError as refusal:
            self._refusal, seconds = UserError(str(refusal)), _REFUSAL_SECONDS
            self._leave = self._admission.queue_refusal(self._address)
        self._timer = asyncio.get_running_loop().call_later(seconds, self._time_out)
        if self._leave is None:
            conn.abort()

    def connection_lost(self, exc: Exception | None) -> None:
        self._timer.cancel()
        if self._leave:
            self._leave()
        if self._has_wrong_key and not self._is_proven:
            self._admission.failures.add(self._address)
            log.info("%s failed to log in: wrong key", self._address)

    def _time_out(self) -> None:
        if not (self._session and self._session.has_started):
            allowed = counted(self._admission.limits.login_seconds, "second")
            self._refuse(self._refusal or UserError(f"logging in may take at most {allowed}"))

    def _refuse(self, refusal: UserError) -> None:
        log.info("%s refused: %s", self._address, refusal)
        self._connection.disconnect(asyncssh.DISC_BY_APPLICATION, f"{sentence(str(refusal))}.")

    @contextmanager
    def _refusing(self) -> Iterator[None]:
        try:
            yield
        except UserError as refusal:
            self._refuse(refusal)

    async def _look_up(self, name: str) -> Account | None:
        if self._refusal:
            raise self._refusal
        self._steps += 1
        if self._steps > _MOST_STEPS:
            raise UserError("too many attempts. If you have many keys, choose one with ssh -i")
        return await self._admission.look_up(name, self._address)

    async def begin_auth(self, username: str) -> bool:
        with self._refusing():
            await self._look_up(username)
        return True

    def auth_completed(self) -> None:
        self._is_proven = True

    def public_key_auth_supported(self) -> bool:
        return self._refusal is None

    async def validate_public_key(self, username: str, key: asyncssh.SSHKey) -> bool:
        """This is asked before any signature is checked, so it must claim nothing."""
        with self._refusing():
            account = await self._look_up(username)
            credential = Credential(key=key.get_fingerprint())
            if account is None or credential.opens(account):
                self._offer = username, credential
                return True
            self._has_wrong_key = True
        return False

    def password_auth_supported(self) -> bool:
        """It is for clients that cannot show prompts. The others have been asked already."""
        return self._refusal is None and not self._was_prompted

    async def validate_password(self, username: str, password: str) -> bool:
        with self._refusing():
            if credential := await self._admission.try_password(username, password, self._address):
                self._offer = username, credential
                return True
        return False

    def kbdint_auth_supported(self) -> bool:
        return self._refusal is None

    async def get_kbdint_challenge(
        self, username: str, lang: str, submethods: str
    ) -> KbdIntChallenge:
        self._was_prompted = True
        with self._refusing():
            account = await self._look_up(username)
            if account is None:
                return _new_password(f"The name {username} is free. Ctrl-C leaves it so.")
            if not account.password:
                taken = f"the name {account.name} is taken, and you have none of its keys"
                raise UserError(f"{taken}. To be somebody else, connect as NAME@host")
            return "", "", "", [("Password: ", False)]
        return False

    async def validate_kbdint_response(
        self, username: str, responses: Sequence[str]
    ) -> KbdIntChallenge:
        with self._refusing():
            if await self._look_up(username) is None:
                if len(responses) != 2 or responses[0] != responses[1]:
                    return _new_password("Those differ.")
                if not SHORTEST_PASSWORD <= len(responses[0]) <= LONGEST_PASSWORD:
                    return _new_password("That will not do.")
                if is_valid := await self.validate_password(username, responses[0]):
                    self._agreed = self._offer
                return is_valid
            return bool(responses) and await self.validate_password(username, responses[0])
        return False

    def connection_requested(self, *_: object, **__: object) -> bool:
        log.info("%s refused: forwarding", self._address)
        return False

    server_requested = connection_requested

    def session_requested(self) -> Any:
        name = self._connection.get_extra_info("username")
        if self._session or not self._offer or self._offer[0] != name:
            return False
        self._session = Session(
            self._registry,
            self._connection,
            self._address,
            *self._offer,
            self._offer == self._agreed,
        )
        return self._session


def _new_password(preface: str) -> KbdIntChallenge:
    length = f"{SHORTEST_PASSWORD} to {LONGEST_PASSWORD} characters"
    advice = f"{preface}\nTo claim the name, choose a password of {length}."
    return "", advice, "", [("New password: ", False), ("New password again: ", False)]
