"""Who may connect, and who may enter an account. Each refusal is a UserError to show the client."""

import asyncio
import logging
from collections import Counter
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor

from crawl_py.core.errors import UserError
from crawl_py.core.words import NAME_LIMIT, checked_new_name, counted, is_name
from crawl_py.server.accounts import Account, Accounts, Credential
from crawl_py.server.gateway.rate_limits import RecentEvents
from crawl_py.server.limits import FAILURE_WINDOW, Limits
from crawl_py.server.passwords import hash_password, is_password

log = logging.getLogger(__name__)

# Telling a client why takes a handshake. Beyond this many at once, they are simply cut off.
MOST_REFUSALS, _MOST_REFUSALS_PER_ADDRESS = 50, 5


class Admission:
    """The database and scrypt work in threads, so that neither holds up anybody's frames."""

    def __init__(self, accounts: Accounts, limits: Limits) -> None:
        self.accounts, self.limits = accounts, limits
        self.failures = RecentEvents(FAILURE_WINDOW)
        self._admitted: Counter[str] = Counter()
        self._refused: Counter[str] = Counter()
        self._hasher = ThreadPoolExecutor(1)
        self._registering = asyncio.Lock()

    def admit(self, address: str) -> Callable[[], None]:
        """Count a connection against the limits. Returns what to call when it has gone."""
        self._check_failures(address)
        if self._admitted[address] >= self.limits.max_per_address:
            most = counted(self.limits.max_per_address, "connection")
            raise UserError(f"your address already has {most}, which is the limit")
        if self._admitted.total() >= self.limits.max_connections:
            raise UserError("the server is full. Try again later")
        return _count_in(self._admitted, address)

    def queue_refusal(self, address: str) -> Callable[[], None] | None:
        crowded = self._refused[address] >= _MOST_REFUSALS_PER_ADDRESS
        if crowded or self._refused.total() >= MOST_REFUSALS:
            return None
        return _count_in(self._refused, address)

    def _check_failures(self, address: str) -> None:
        if self.failures.count(address) >= self.limits.max_failures:
            raise UserError("too many failed logins from your address. Try again in ten minutes")

    async def look_up(self, name: str, address: str) -> Account | None:
        """None means that the name is free, and that this address may claim it."""
        if not is_name(name):
            raise UserError(f"that is not a name: use 1 to {NAME_LIMIT} letters, digits, - or _")
        account = await asyncio.to_thread(self.accounts.find, name)
        if account is None:
            checked_new_name(name)
            most = self.limits.max_registrations
            await asyncio.to_thread(self.accounts.check_room, address, most)
        elif account.banned:
            raise UserError(f"{account.name} is banned from this server")
        return account

    async def try_password(self, name: str, password: str, address: str) -> Credential | None:
        """For a free name, any password that is fit to be one will do."""
        account = await self.look_up(name, address)
        self._check_failures(address)
        self.failures.add(address)  # Before the check, so that guesses made at once all count.
        if account is None:
            hashed = await asyncio.wrap_future(self._hasher.submit(hash_password, password))
        elif account.password and await self._matches(password, account.password):
            hashed = account.password
        else:
            log.info("%s failed to log in as %s: wrong password", address, account.name)
            return None
        self.failures.forgive_one(address)
        return Credential(password=hashed)

    async def _matches(self, password: str, stored: str) -> bool:
        return await asyncio.wrap_future(self._hasher.submit(is_password, password, stored))

    async def enter(self, name: str, proven: Credential, address: str) -> Account | None:
        """None if the name is free. It may have changed hands since the proof began."""
        account = await self.look_up(name, address)
        if account and not proven.opens(account):
            raise UserError(f"the name {account.name} is taken")
        return account

    async def register(self, name: str, proven: Credential, address: str) -> Account:
        async with self._registering:
            if account := await self.enter(name, proven, address):
                return account
            account = await asyncio.to_thread(self.accounts.create, name, proven, address)
        log.info("%s registered %s", address, name)
        return account

    async def names_opened_by(self, proven: Credential) -> list[str]:
        """Only for a key whose signature has been checked: its public half is no secret."""
        owned = await asyncio.to_thread(self.accounts.opened_by, proven.key) if proven.key else []
        return [account.name for account in owned]


def _count_in(counts: Counter[str], address: str) -> Callable[[], None]:
    def count_out() -> None:
        counts[address] -= 1
        if not counts[address]:
            del counts[address]

    counts[address] += 1
    return count_out
