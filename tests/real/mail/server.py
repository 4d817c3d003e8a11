"""Runs aiosmtpd on loopback three ways. Prints its ports, then each sign-in and message, as JSON lines."""

import asyncio
import email
import email.policy
import json
import logging
import ssl
import sys
from typing import Any

from aiosmtpd.smtp import SMTP, AuthResult  # type: ignore[import-not-found, unused-ignore]


def say(**fields: object) -> None:
    print(json.dumps(fields), flush=True)


def encryption_of(server: Any) -> object:
    connection = server.transport.get_extra_info("ssl_object")
    return connection and connection.version()


class Mailbox:
    async def handle_DATA(self, server: Any, _session: object, envelope: Any) -> str:
        message: Any = email.message_from_bytes(envelope.content, policy=email.policy.default)
        fields = {"subject": message["subject"], "text": message.get_content(), "to": envelope.rcpt_tos}
        say(event="message", encryption=encryption_of(server), **fields)
        return "250 OK"


async def serve(certificate: str, key: str, user: str, password: str) -> None:
    def sign_in(server: Any, _session: object, _envelope: object, _mechanism: str, given: Any) -> object:
        accepted = (given.login.decode(), given.password.decode()) == (user, password)
        say(event="sign-in", accepted=accepted, encryption=encryption_of(server))
        return AuthResult(success=accepted, handled=False)

    context = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
    context.load_cert_chain(certificate, key)

    async def listen(wrapper: Any, **options: object) -> int:
        server = await asyncio.get_running_loop().create_server(
            lambda: SMTP(Mailbox(), hostname="mail.test", authenticator=sign_in, auth_required=True, **options),
            "127.0.0.1",
            0,
            ssl=wrapper,
        )
        return int(server.sockets[0].getsockname()[1])

    say(
        starttls=await listen(None, tls_context=context, require_starttls=True),
        # aiosmtpd counts only STARTTLS as encryption.
        tls=await listen(context, auth_require_tls=False),
        plain=await listen(None, auth_require_tls=False),
    )
    await asyncio.Event().wait()


logging.disable()
asyncio.run(serve(*sys.argv[1:]))
